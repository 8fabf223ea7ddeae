import type { Observable, SchedulerLike } from 'rxjs';
import { heardBy } from '../core/bindings/bindings.js';
import { actionEvent, type ActionEvent, type RawInput } from '../core/events/events.js';
import { Snapshot, type Frame } from '../core/frames/action-state.js';
import { FrameBuilder } from '../core/frames/frame-builder.js';
import { ClaimSet } from '../core/layers/claim-set.js';
import { LayerStack } from '../core/layers/layer-stack.js';
import { table } from '../core/support/table.js';
import type { StateDefinition } from '../tape/command-codec.js';
import { ActionChannel, type ActionListener } from './action-channel.js';
import { RunningState, type StateHost } from './running-state.js';
import type { RunSetup } from './setup.js';

/** The player whose game is paused. */
interface PausedPlayer extends StateHost {
  notify: ActionListener['action'];
  isHeldBack(state: string): boolean;
  stateOf(action: string): string;
}

/** The part of a frame that is about the actions that pass the test. */
const only = ({ active, events }: Frame, test: (action: string) => boolean): Frame =>
  new Snapshot(
    active.filter(({ action }) => test(action)),
    events.filter(({ action }) => test(action)),
  );

/** `first`, with those actions of `second` that it says nothing of. */
function over(first: Frame, second: Frame): Frame {
  const rest = only(second, (action) => !first.active.some((own) => own.action === action));
  return new Snapshot([...first.active, ...rest.active], [...first.events, ...rest.events]);
}

/**
 * In a pause, a player's game states get no input. This runs a copy of them beside the engine, so
 * that `onPausedTick` can read their actions and handlers can get the game's own pause key. The
 * copy has its own interactions, and nothing that it does reaches a tick of the game or a replay.
 */
export class PausedGame implements StateHost {
  readonly setup: RunSetup;
  readonly tick$: Observable<unknown>;
  readonly scheduler: SchedulerLike;
  readonly stack: LayerStack;
  /** The last paused tick as a polling loop sees it: the menus, the master and the pause key. */
  polled!: Frame;
  private readonly frames = new FrameBuilder<string>();
  private readonly channels = table<ActionChannel>();
  private readonly copies = new Map<string, RunningState>();
  /** What each copy was made from, and whether it was of a game state then. */
  private readonly origins = new Map<string, [StateDefinition, boolean]>();
  /** The pause keys that handlers know to be down, with their states. */
  private readonly heard = new Map<string, string>();
  private last: { readonly own: Frame; readonly copied: Frame; readonly whole: Frame } | undefined;

  constructor(
    private readonly player: PausedPlayer,
    readonly isPauseKey: (action: string) => boolean,
  ) {
    this.setup = player.setup;
    this.tick$ = player.tick$;
    this.scheduler = player.scheduler;
    this.stack = new LayerStack(player.setup.pointsOf);
    this.stack.router.joinsPads = player.stack.router.joinsPads;
    for (const event of player.stack.held()) this.stack.input(event);
  }

  /**
   * Copies the states that would be active without the pause. A menu's copy only takes its claims.
   * That of a held-back state takes only its own pause keys, or a chat would hide the game's.
   */
  follow(states: readonly RunningState[]): void {
    this.releaseAll();
    for (const state of states) {
      const { name, definition } = state;
      const isGame = this.player.isHeldBack(name);
      const [known, wasGame] = this.origins.get(name) ?? [];
      if (known === definition && wasGame === isGame) continue;
      const { map, claims, priority, through, threshold } = definition;
      const copy = this.copies.get(name) ?? new RunningState(name, this);
      this.copies.set(name, copy);
      this.origins.set(name, [definition, isGame]);
      copy.define(
        isGame
          ? { map, priority, through, threshold }
          : { map: {}, claims: claims && [...claims, map], priority, through: false },
      );
      const layer = this.stack.layers.get(name)!;
      layer.shares = isGame;
      const pauseKeys = Object.keys(map).filter(this.isPauseKey);
      if (isGame) layer.claims = new ClaimSet(pauseKeys.flatMap((action) => map[action]));
    }
    this.stack.activate(states.map(({ name }) => name));
  }

  channelOf(action: string): ActionChannel {
    return (this.channels[action] ??= new ActionChannel(action));
  }

  deliver(own: ActionEvent, channel: ActionChannel, state: string): void {
    const event = channel.merge(own, state);
    if (!event) return;
    this.frames.add(event, channel);
    const { action, phase } = event;
    if (phase === 'press' && this.isPauseKey(action) && !this.player.channelOf(action).isPressed)
      this.heard.set(action, state);
    else if (phase !== 'release' || !this.heard.delete(action)) return;
    this.player.notify(event, event, state, channel);
  }

  /** Cancels a pause key for the handlers, if they know it to be down. */
  release(action: string): void {
    const state = this.heard.get(action);
    if (state === undefined) return;
    this.heard.delete(action);
    const event = actionEvent(action, 'release', { value: 0, cancelled: 'layer' });
    this.player.notify(event, event, state, this.channelOf(action));
  }

  /**
   * The keys that are ending the pause, and that a state's `resume` would press again. Inside a
   * paused tick, that may be any key that the tick showed as pressed.
   */
  wouldRepress(isInTick: boolean): RawInput[] {
    const { stack } = this.player;
    const pressed = isInTick
      ? this.frames.state.active.filter(({ justPressed }) => justPressed)
      : [];
    const actions = [...this.heard.keys(), ...pressed.map(({ action }) => action)];
    const isResumed = (event: RawInput, action: string): boolean => {
      const layer = stack.layers.get(this.channelOf(action).owner ?? '');
      const isBound = layer?.spec.map?.[action]?.flatMap(heardBy).includes(event.control);
      return !!isBound && event.device !== 'game' && stack.router.resumes(layer!, event);
    };
    return stack.held().filter((event) => actions.some((action) => isResumed(event, action)));
  }

  /** Takes the player's own frame, and gives the one for `onPausedTick`. */
  tick(own: Frame): Frame {
    const copied = this.frames.tick();
    if (this.last?.own !== own || this.last.copied !== copied) {
      const { player } = this;
      // A toggle of the game stays on through a pause.
      const menus = only(own, (action) => !player.isHeldBack(player.stateOf(action)));
      this.polled = over(menus, only(copied, this.isPauseKey));
      this.last = { own, copied, whole: over(over(menus, copied), own) };
    }
    return this.last.whole;
  }

  /** The player's own states have made this refusal already, if it is due. */
  refuse(): void {}

  releaseAll(): void {
    for (const action of this.heard.keys()) this.release(action);
  }

  dispose(): void {
    for (const copy of this.copies.values()) copy.dispose();
  }
}
