import { heardBy, isChord, type Binding } from '../core/bindings/bindings.js';
import { deviceKindOf, isButton } from '../core/controls/control-kind.js';
import { cancelInput, type RawInput } from '../core/events/events.js';
import type { ActionLayer, LayerSpec } from '../core/layers/action-layer.js';
import type { LayerStack } from '../core/layers/layer-stack.js';
import type { RoutedLayer } from '../core/layers/router.js';
import { table } from '../core/support/table.js';
import type { Engine } from '../engine/engine.js';
import type { Player } from '../engine/player.js';
import type { Step } from './hand-over.js';

/** A key that is down, and that neither the tape nor the engine knows of. */
interface Withheld {
  readonly event: RawInput;
  readonly player: Player;
  /** The layers that are entitled to it. */
  route: readonly RoutedLayer[];
  /** The specs of those that are not waiting for a fresh press. A new map has a new spec, and so waits. */
  listeners: readonly LayerSpec[];
}

const specOf = (layer: RoutedLayer): LayerSpec => (layer as ActionLayer).spec;

/** A chord's last key is of no use while a key before it is up. Otherwise Ctrl+A would tape every A. */
function isReady(binding: Binding, control: string, { router }: LayerStack): boolean {
  if (!isChord(binding) || !heardBy(binding.controls.at(-1)!).includes(control)) return true;
  const isDown = (other: string): boolean =>
    deviceKindOf(other) !== 'keyboard' || router.held().some(({ last }) => last.control === other);
  return binding.controls.slice(0, -1).every((part) => heardBy(part).some(isDown));
}

/** Whether one of the layers binds the key, to an action that passes the test, or claims a chord with it. */
function isUsed(
  stack: LayerStack,
  layers: readonly RoutedLayer[],
  { control }: RawInput,
  counts?: (action: string) => boolean,
): boolean {
  return layers.some(
    (layer) =>
      (!counts && layer.claims?.modifiers.has(control)) ||
      (layer as ActionLayer)
        .bindingsOn(control)
        .some(
          ({ action, source }) => (counts?.(action) ?? true) && isReady(source, control, stack),
        ),
  );
}

/**
 * Keeps keys that nothing could use off a tape, so that it cannot spell what was typed. The live
 * engine gets just what the tape does, so the replay is exact whatever is decided here. A withheld
 * key is sent late if it becomes of use while it is down: a state resumes it, or it ends a chord.
 */
export class KeyFilter {
  /** False when there is no tape and nothing is withheld. The session then goes straight to the engine. */
  isActive = false;
  private isRecording = false;
  private engine!: Engine;
  private readonly withheld = new Map<string, Withheld>();
  /** The keys that the tape has as down. */
  private taped = table<boolean>();
  /** Reading a control's name costs more than all the rest of an event. */
  private readonly buttons = table<boolean>();

  /** `send` gives a step to the tape and to the live engine. */
  constructor(private readonly send: (step: Step) => void) {}

  /** Starts on a tape. The keys that nothing is using are taken from `from` before `handOver` runs. */
  start<T>(from: Engine, to: Engine, handOver: () => T): T {
    const unused = from.players.map(({ stack }) => {
      const held = stack.router.held().map(({ last }) => last);
      const keys = held.filter(
        (key) => this.isKey(key) && !isUsed(stack, stack.listenersOf(key), key),
      );
      for (const key of keys) stack.input(cancelInput(key, 'layer'));
      return [...keys, ...stack.withheld.values()];
    });
    this.withheld.clear();
    this.taped = table();
    const result = handOver();
    this.engine = to;
    this.isActive = this.isRecording = true;
    to.players.forEach((player, index) => {
      for (const { last } of player.stack.router.held())
        if (last.device === 'keyboard') this.taped[last.control] = true;
      for (const key of unused[index]) this.withhold(key, player, false);
    });
    return result;
  }

  stop(): void {
    this.isRecording = false;
    this.isActive = this.withheld.size > 0;
  }

  input(event: RawInput): void {
    const { device, control, value } = event;
    if (device !== 'keyboard') this.send(event);
    else if (this.withheld.has(control)) return this.update(event);
    else if (!this.isRecording || this.taped[control] || !this.isKey(event)) this.admit(event);
    else if (value) this.press(event);
    // Motion and sticks complete no chord of keys and change no route.
    if (event.x === undefined) this.sendWhatIsUsed();
  }

  /** Follows a change of layers, as the router does for the keys that it knows of. */
  reroute(): void {
    for (const key of this.withheld.values()) {
      const { router } = key.player.stack;
      const route = router.route(key.event);
      const listens = (layer: RoutedLayer): boolean =>
        key.route.includes(layer)
          ? key.listeners.includes(specOf(layer))
          : router.resumes(layer, key.event);
      key.listeners = route.filter(listens).map(specOf);
      key.route = route;
    }
  }

  /** Call it when an event or a command is over. */
  sendWhatIsUsed(): void {
    if (this.withheld.size === 0) return;
    this.reroute();
    const { group } = this.engine;
    const used = [...this.withheld.values()].find(({ event, player, route, listeners }) => {
      const layers = route.filter((layer) => listeners.includes(specOf(layer)));
      if (!isUsed(player.stack, layers, event)) return false;
      return !group || (group.playerFor(event) === player && !group.joiningOf(event));
    });
    if (!used) return;
    this.forget(used);
    this.admit(used.event);
    this.sendWhatIsUsed();
  }

  private isKey({ device, control, delta }: RawInput): boolean {
    return device === 'keyboard' && !delta && (this.buttons[control] ??= isButton(control));
  }

  private press(event: RawInput): void {
    const { group } = this.engine;
    const player = group?.playerFor(event) ?? this.engine.player;
    const { stack, pausedGame } = player;
    const joining = group?.joiningOf(event);
    if (joining) {
      this.send(joining);
      this.withhold(event, player, false);
      return group?.noteWithheld(undefined);
    }
    const isPauseKey =
      pausedGame &&
      isUsed(pausedGame.stack, pausedGame.stack.router.route(event), event, pausedGame.isPauseKey);
    if (isPauseKey || isUsed(stack, stack.router.route(event), event)) return this.admit(event);
    this.withhold(event, player, true);
    this.update(event);
  }

  private admit(event: RawInput): void {
    this.taped[event.control] = event.value !== 0;
    this.send(event);
  }

  private withhold(event: RawInput, player: Player, isFresh: boolean): void {
    const route = player.stack.router.route(event);
    const listeners = isFresh ? route.map(specOf) : [];
    this.withheld.set(event.control, { event, player, route, listeners });
    player.stack.withheld.set(event.control, event);
  }

  /** `onPausedTick` reads withheld keys too, through the mirror, which no replay needs. */
  private update(event: RawInput): void {
    const key = this.withheld.get(event.control)!;
    if (!event.value) this.forget(key);
    this.engine.group?.noteWithheld(key.player);
    key.player.stack.mirror?.input(event);
  }

  private forget({ event, player }: Withheld): void {
    this.withheld.delete(event.control);
    player.stack.withheld.delete(event.control);
    this.isActive = this.isRecording || this.withheld.size > 0;
  }
}
