import { filter, merge, type Observable } from 'rxjs';
import type { ActionOptions } from '../core/bindings/action-options.js';
import type { Binding } from '../core/bindings/bindings.js';
import { type Device, isPad } from '../core/controls/controls.js';
import { promptOf } from '../core/controls/prompt.js';
import type { RawInput } from '../core/events/events.js';
import type { ActiveDevice } from '../core/players/device-in-use.js';
import type { Capture } from '../core/rebinding/binding-catcher.js';
import { columnOf, type ControlColumn } from '../core/rebinding/binding-kind.js';
import { findConflicts } from '../core/rebinding/conflicts.js';
import { slotConflicts } from '../core/rebinding/rebind-slot.js';
import type { RebindOptions } from '../core/rebinding/rebind.js';
import { controlRows, type Slot } from '../core/rebinding/slots.js';
import { check, stateNamed } from '../core/support/check.js';
import type { Result } from '../core/support/result.js';
import { keyboardLayout } from '../devices/page.js';
import { Broadcast } from '../streams/broadcast.js';
import { COMMAND } from '../tape/commands.js';
import type { Controller } from '../controller/controller.js';
import type { GameController } from '../controller/game-controller.js';
import { GAME } from '../engine/setup.js';
import type { MultiplayerController } from '../players/multiplayer-controller.js';
import type { PlayerHandle } from '../players/player-handle.js';
import { ControlsEditor } from './controls-editor.js';
import type {
  ControlsSnapshot,
  PlayerControls,
  PlayerControlsOptions,
  SlotCaptureOptions,
  SlotConflict,
} from './controls-types.js';
import { captureForSlot } from './slot-capture.js';

const columnOfDevice = (device: Device): ControlColumn =>
  isPad(device) ? 'pad' : device === 'touch' ? device : 'keyboard';

const activeOf = ({ device, id }: ActiveDevice): ActiveDevice =>
  id === undefined ? { device } : { device, id };

class WatchedControls implements PlayerControls {
  private readonly editor: ControlsEditor;
  private readonly player: PlayerHandle | undefined;
  private readonly edits = new Broadcast<void>();
  private keyboard: ReadonlyMap<string, string> | undefined;
  /** The snapshot, and what it was made from. */
  private last:
    { readonly sources: readonly unknown[]; readonly snapshot: ControlsSnapshot } | undefined;

  constructor(
    private readonly controller: GameController,
    private readonly state: string,
    player: number | undefined,
  ) {
    stateNamed(controller.states, state);
    check(
      player === undefined || 'player' in controller,
      'playerControls: player',
      'left out without localPlayers',
      player,
    );
    this.player =
      player === undefined ? undefined : (controller as MultiplayerController).player(player);
    this.editor = new ControlsEditor(controller, this.player ?? controller, state, () =>
      this.edits.next(),
    );
    void keyboardLayout().then((layout) => {
      if (layout.size > 0) this.keyboard = layout;
      this.edits.next();
    });
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    const { session } = this.controller;
    let [seen, used] = [this.getSnapshot(), session.usedDevice];
    const mayMatter = ({ control }: RawInput): boolean =>
      used !== (used = session.usedDevice) || control === COMMAND || control === 'PadConnected';
    // A playback pauses and changes states by itself, and the layers are set anew each time.
    const subscription = merge(
      session.raw.stream.pipe(filter(mayMatter)),
      session.routings.stream,
      this.edits.stream,
    ).subscribe(() => {
      if (seen !== (seen = this.getSnapshot())) listener();
    });
    return () => subscription.unsubscribe();
  };

  readonly getSnapshot = (): ControlsSnapshot => {
    const { controller, editor, keyboard, last } = this;
    const owner = this.player ?? controller;
    const { states } = owner;
    if (last && !Object.hasOwn(states, this.state)) return last.snapshot;
    const pads = [...controller.session.live.player.stack.connections.values()].map(activeOf);
    const facts = {
      device: this.player?.device ?? this.usedDevice(pads),
      pads,
      players:
        (controller as { players?: readonly PlayerHandle[] }).players?.map(
          ({ number }) => number,
        ) ?? [],
      entered: Object.keys(states).filter((name) => owner.isEntered(name)),
      isPaused: controller.isPaused,
      saving: editor.saving,
    };
    const { map, options, defaults } = editor;
    const maps = [map, ...Object.values(states).map((state) => state.map)];
    const sources = [
      JSON.stringify([facts, Object.values(map).flat().map(this.isTheirs)]),
      keyboard,
      options,
      ...maps,
    ];
    if (
      sources.length === last?.sources.length &&
      sources.every((source, at) => source === last.sources[at])
    )
      return last.snapshot;

    const labels = { keyboard, pad: facts.device.id ?? pads.at(0)?.id };
    const column = columnOfDevice(facts.device.device);
    const isShown = ({ action, index }: Slot): boolean =>
      index === map[action].length || this.isTheirs(map[action][index]);
    const snapshot: ControlsSnapshot = {
      ...facts,
      map,
      options: options ?? {},
      rows: controlRows(map, defaults).map((row) => ({
        ...row,
        keyboard: row.keyboard.filter(isShown),
      })),
      promptOf: (binding) => promptOf(binding, labels),
      prompt: (action) => {
        const bindings = maps.flatMap((each) => (Object.hasOwn(each, action) ? each[action] : []));
        const binding = bindings.find(
          (each) =>
            columnOf(each) === column && (this.isTheirs(each) || this.isEveryones(action, each)),
        );
        return binding && promptOf(binding, labels);
      },
    };
    this.last = { sources, snapshot };
    return snapshot;
  };

  capture(slot: Slot, options: SlotCaptureOptions = {}): Observable<Capture> {
    return captureForSlot(this.controller, slot, options);
  }

  conflicts(slot: Slot, binding: Binding): SlotConflict[] {
    const { player, controller, state } = this;
    const { map } = this.editor;
    const shared = slotConflicts(map, slot, binding).filter(({ action, index }) =>
      this.isTheirs(map[action][index]),
    );
    const others =
      player?.conflicts(state, slot.action, binding) ??
      findConflicts(controller.states, state, slot.action, binding);
    return [
      ...shared.map((other) => ({ kind: 'shared' as const, action: other.action, slot: other })),
      ...(others.filter(({ kind }) => kind !== 'shared') as SlotConflict[]),
    ];
  }

  rebind(slot: Slot, binding: Binding | undefined, options: RebindOptions = {}): Result<void> {
    return this.editor.rebind(slot, binding, options);
  }

  reset(action?: string): void {
    this.editor.reset(action);
  }

  setOptions(action: string, options: ActionOptions): void {
    this.editor.setOptions(action, options);
  }

  flush(): void {
    this.editor.flush();
  }

  /** On a shared keyboard, a player's map also has the keys of the others. */
  private readonly isTheirs = (binding: Binding): boolean =>
    this.player?.device?.device !== 'keyboard' ||
    columnOf(binding) !== 'keyboard' ||
    this.player.canUse(binding);

  /** A key that nobody owns works all but the game, as Escape does a shared menu. */
  private isEveryones(action: string, binding: Binding): boolean {
    const player = this.player!;
    return !Object.hasOwn(player.states.game.map, action) && player.isNobodys(binding);
  }

  private usedDevice(pads: readonly ActiveDevice[]): ActiveDevice {
    const { usedDevice } = this.controller.session;
    const usual = globalThis.matchMedia?.('(pointer: coarse)').matches ? 'touch' : 'keyboard';
    if (!usedDevice || isPad(usedDevice))
      return pads.find(({ device }) => device === usedDevice) ?? { device: usual };
    return { device: usedDevice === 'mouse' ? 'keyboard' : usedDevice };
  }
}

/**
 * A controls screen without the screen: rows to draw, prompts, and the edits. It holds nothing open
 * until you subscribe, so it needs no disposing.
 *
 * ```ts
 * const controls = playerControls(controller);
 * controls.subscribe(() => show(controls.getSnapshot().prompt('jump')?.label));
 * ```
 */
export function playerControls<A extends string>(
  controller: Controller<A>,
  { state = GAME, player }: PlayerControlsOptions = {},
): PlayerControls<A> {
  check(
    'session' in controller,
    'playerControls: the first argument',
    'a controller',
    typeof controller,
  );
  return new WatchedControls(
    controller as unknown as GameController,
    state,
    player,
  ) as unknown as PlayerControls<A>;
}
