import type { SchedulerLike } from 'rxjs';
import type { ActionEvent, CancelReason } from '../core/events/events.js';
import type { Frame } from '../core/frames/action-state.js';
import { FrameBuilder } from '../core/frames/frame-builder.js';
import { eventsBetween, levelsOf, type Levels } from '../core/frames/levels.js';
import { GAME, MASTER } from '../core/layers/input-states.js';
import { LayerStack } from '../core/layers/layer-stack.js';
import { table } from '../core/support/table.js';
import { Broadcast } from '../streams/broadcast.js';
import type { Command, StateDefinition } from '../tape/command-codec.js';
import { missingActions } from './missing-actions.js';
import { ActionChannel, type ActionListener, type RunListener } from './action-channel.js';
import { PausedGame } from './paused-game.js';
import { RunningState, type StateHost } from './running-state.js';
import { MERGES_ACTIONS, PAUSES_INPUT, type RunSetup } from './setup.js';

/** What a player needs to know of the run that they are part of. */
export interface PlayerHost {
  readonly setup: RunSetup;
  readonly listener: RunListener;
  readonly actionListener: ActionListener | undefined;
  readonly isPriming: boolean;
  readonly rules: number;
  readonly tickCount: number;
  readonly scheduler: SchedulerLike;
  refuse(error: Error): void;
}

/**
 * What belongs to one player: their input states, the stack that routes their input, and the frame
 * that their next tick will show. The ticks and the pause are the engine's.
 */
export class Player implements StateHost {
  readonly setup: RunSetup;
  readonly stack: LayerStack;
  /** During a capture or any other `block`, no state gets input. */
  isBlocked = false;
  private readonly ticks = new Broadcast<void>();
  readonly tick$ = this.ticks.stream;
  private readonly states = new Map<string, RunningState>();
  private readonly frames = new FrameBuilder<string>();
  private readonly channels = table<ActionChannel>();
  isMasterAlone = false;
  /** In a pause of a controller that has handlers. */
  pausedGame: PausedGame | undefined = undefined;
  /** Whether a pause is keeping input from the game's states. */
  private isHoldingBack = false;
  /** By state, what `missingActions` last said. */
  private readonly missing = new Map<string, ReadonlySet<string>>();
  /** While paused: the events that the game had not seen, and where they will leave it. */
  private pause: { readonly events: ActionEvent[]; readonly levels: Levels } | undefined;

  /** With several players, `mark` gives an event this player's number. */
  constructor(
    readonly host: PlayerHost,
    readonly mark?: (event: ActionEvent) => ActionEvent,
  ) {
    this.setup = host.setup;
    this.stack = new LayerStack(this.setup.pointsOf);
    this.followRules();
    for (const [name, definition] of this.setup.states) this.define(name, definition);
  }

  get hasUnseenInput(): boolean {
    return this.frames.hasUnseenInput;
  }

  get scheduler(): SchedulerLike {
    return this.host.scheduler;
  }

  refuse(error: Error): void {
    this.host.refuse(error);
  }

  /** Whether it is a state of the game, such as a car, and not a menu that was entered for a pause. */
  isPlayed(name: string): boolean {
    if (name === GAME || name === MASTER) return name === GAME;
    return (this.states.get(name)?.enteredAtTick ?? Infinity) < this.host.tickCount;
  }

  isHeldBack(name: string): boolean {
    return this.isHoldingBack && this.isPlayed(name);
  }

  channelOf(action: string): ActionChannel {
    return (this.channels[action] ??= new ActionChannel(action));
  }

  deliver(own: ActionEvent, channel: ActionChannel, state: string): void {
    const { host } = this;
    if (host.rules < MERGES_ACTIONS) channel.owner = state;
    const event = channel.merge(own, state);
    if (event !== undefined) this.frames.add(event, channel);
    if (this.pausedGame !== undefined) {
      if (own.phase === 'hold' && this.isHeldBack(state)) return;
      if (event?.phase === 'press') this.pausedGame.release(event.action);
    }
    if (!host.isPriming) this.notify(event, own, state, channel);
  }

  /** Passes an event to the handlers. `own` is what the state made, and `event` what that did to the action. */
  notify(
    event: ActionEvent | undefined,
    own: ActionEvent,
    state: string,
    channel: ActionChannel,
  ): void {
    const {
      mark,
      host: { actionListener },
    } = this;
    if (actionListener === undefined || actionListener.isUnobserved) return;
    if (mark === undefined) return actionListener.action(event, own, state, channel);
    const marked = mark(own);
    actionListener.action(event === own ? marked : event && mark(event), marked, state, channel);
  }

  tick(): Frame {
    this.ticks.next();
    const frame = this.frames.tick();
    return this.pausedGame === undefined ? frame : this.pausedGame.tick(frame);
  }

  /** A `'hold'` for each action that the last tick showed as down. */
  holds(): ActionEvent[] {
    const { state, comingTick } = this.frames;
    return state.active.flatMap(({ action, pressed }) => {
      const channel = this.channelOf(action);
      const isDue = pressed && !channel.hasOwnHolds && !this.isHeldBack(this.stateOf(action));
      return isDue ? channel.holdAt(comingTick - 1) : [];
    });
  }

  /** The input states as they now stand, in the order of their definition. */
  allStates(): Readonly<Pick<RunningState, 'name' | 'definition' | 'isEntered' | 'changedAt'>>[] {
    return [...this.states.values()];
  }

  isEntered(name: string): boolean {
    return !!this.states.get(name)?.isEntered;
  }

  /** The input state that last took the action from rest. */
  stateOf(action: string): string {
    return this.channels[action]?.owner ?? GAME;
  }

  levels(): Levels {
    return levelsOf(this.frames.state, this.frames.events);
  }

  /** The events that the game has yet to see. */
  unseen(): readonly ActionEvent[] {
    const { pause } = this;
    if (!pause) return [...this.frames.events];
    // Toggles and positions can change during a pause.
    return [...pause.events, ...eventsBetween(pause.levels, this.levels(), 'layer')];
  }

  execute(command: Exclude<Command, { type: 'tick' | 'players' | 'message' }>): void {
    switch (command.type) {
      case 'define':
        this.define(command.state, command.definition);
        return this.noteMissing(command.state, command.definition);
      case 'enter':
        return this.enter(command.state, command.isPlayed);
      case 'leave':
        return this.setEntered(command.state, false);
      case 'remove':
        return this.remove(command.state);
      case 'prime':
        this.followRules();
        // Live, a `timer(0)` of the interactions runs after the primer. In a replay it has run already.
        return this.refreshInteractions();
      case 'begin':
        return this.showNext(command.unseen, command.isPaused);
      case 'pause':
      case 'resume':
        return this.setPaused(command.type === 'pause', command.unlatch);
      case 'reset':
        return this.reset();
      case 'block':
      case 'unblock':
        this.isBlocked = command.type === 'block';
        return this.route();
      default:
        return command satisfies never;
    }
  }

  /** Where there are several players, the seating deals with a pad that is shown twice. */
  private followRules(): void {
    this.stack.router.joinsPads = this.host.rules >= PAUSES_INPUT && !this.mark;
  }

  private define(name: string, definition: StateDefinition): void {
    const state = this.states.get(name) ?? new RunningState(name, this);
    this.states.set(name, state);
    state.define(definition);
    this.route();
  }

  private noteMissing(name: string, definition: StateDefinition): void {
    const missing = missingActions(this.setup, name, definition, this.missing.get(name));
    this.missing.set(name, missing);
    this.states.get(name)!.missing = missing.size > 0 ? missing : undefined;
  }

  /** To enter a state in a pause, even one that is entered already, makes it a menu of that pause. */
  private enter(name: string, isPlayed = false): void {
    const state = this.states.get(name);
    if (!state || (state.isEntered && !this.isHeldBack(name))) return;
    state.enteredAtTick = isPlayed ? -1 : this.host.tickCount;
    if (state.isEntered) this.route();
    else this.setEntered(name, true);
  }

  private setEntered(name: string, isEntered: boolean): void {
    const state = this.states.get(name);
    if (!state || state.isEntered === isEntered) return;
    state.isEntered = isEntered;
    state.changedAt = ++this.stack.router.count;
    this.route();
    if (!isEntered) state.switchOff('layer');
  }

  private remove(name: string): void {
    this.setEntered(name, false);
    this.states.get(name)?.restart(undefined);
    this.states.delete(name);
    this.missing.delete(name);
    this.stack.layers.delete(name);
    this.route();
  }

  /** Keeps input from every state but the master, as during a playback, or gives it back. */
  setMasterAlone(isAlone: boolean): void {
    this.isMasterAlone = isAlone;
    this.route('playback');
  }

  /** Cancels what is held. What the game had not seen waits for its next tick. */
  private setPaused(isPaused: boolean, toggled: readonly string[] = []): void {
    this.activate([]);
    for (const state of this.states.values())
      state.switchOff('layer', (action) => toggled.includes(action));
    this.pausedGame?.releaseAll();
    this.pausedGame?.dispose();
    this.showNext(this.unseen(), isPaused);
    const { rules, listener } = this.host;
    const { isPauseKey } = listener;
    this.isHoldingBack = isPaused && rules >= PAUSES_INPUT;
    this.pausedGame =
      this.isHoldingBack && isPauseKey ? new PausedGame(this, isPauseKey) : undefined;
    this.stack.mirror = this.pausedGame?.stack;
    this.route();
  }

  /** Cancels what is held, lets go of triggers, and restarts the interactions. */
  private reset(): void {
    this.activate([]);
    this.refreshInteractions();
    for (const { device, control } of this.stack.held()) {
      if (device === 'game') this.stack.input({ device, control, value: 0 });
    }
    this.route();
  }

  private refreshInteractions(): void {
    for (const state of this.states.values()) state.refresh();
  }

  /** Adds an event to the game's next tick, even if that is after a pause. */
  show(event: ActionEvent): void {
    if (this.pause) this.pause.events.push(event);
    else this.frames.add(event, this.channelOf(event.action));
  }

  /** Forgets the edges so far, and has the game's next tick show these, which end at `levels()`. */
  showNext(events: readonly ActionEvent[], isPaused = !!this.pause): void {
    this.frames.tick();
    this.pause = isPaused ? { events: [...events], levels: this.levels() } : undefined;
    if (!isPaused) for (const event of events) this.frames.add(event, this.channelOf(event.action));
  }

  dispose(): void {
    for (const state of this.states.values()) state.dispose();
    this.pausedGame?.dispose();
  }

  private route(reason?: CancelReason): void {
    for (const state of this.states.values()) state.catchUp();
    const newestFirst = [...this.states.values()]
      .filter(({ name, isEntered }) => isEntered && (!this.isMasterAlone || name === MASTER))
      .sort((a, b) => b.changedAt - a.changedAt);
    const open = this.isBlocked ? [] : newestFirst;
    this.pausedGame?.follow(open);
    this.activate(
      open.map(({ name }) => name).filter((name) => !this.isHeldBack(name)),
      reason,
    );
  }

  private activate(names: readonly string[], reason?: CancelReason): void {
    this.stack.activate(names, reason);
    this.host.listener.routed?.();
  }
}
