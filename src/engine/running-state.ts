import type { Observable, SchedulerLike, Subscription } from 'rxjs';
import type { InputMap } from '../core/bindings/input-map.js';
import { pressPointsOf } from '../core/bindings/press-points.js';
import type { ActionEvent, CancelReason } from '../core/events/events.js';
import { Holdings } from '../core/events/holdings.js';
import { Toggles } from '../core/interactions/toggles.js';
import type { ActionSink } from '../core/layers/action-layer.js';
import { GAME, MASTER } from '../core/layers/input-states.js';
import type { LayerStack } from '../core/layers/layer-stack.js';
import type { Memo } from '../core/support/table.js';
import { Broadcast } from '../streams/broadcast.js';
import type { StateDefinition } from '../tape/command-codec.js';
import { triggerOf } from '../tape/commands.js';
import { missingActionError } from './missing-actions.js';
import type { Interactions } from './options.js';
import type { ActionChannel } from './action-channel.js';
import type { RunSetup } from './setup.js';

/** What an input state needs from the player that it belongs to. */
export interface StateHost {
  readonly setup: RunSetup;
  readonly tick$: Observable<unknown>;
  readonly scheduler: SchedulerLike;
  readonly stack: LayerStack;
  /** Stops a replay after the current event. */
  refuse(error: Error): void;
  isHeldBack?(state: string): boolean;
  channelOf(action: string): ActionChannel;
  deliver(event: ActionEvent, channel: ActionChannel, state: string): void;
}

const withTriggers = (map: InputMap): InputMap =>
  Object.fromEntries(
    Object.entries(map).map(([action, bindings]) => [action, [...bindings, triggerOf(action)]]),
  );

/** One input state of one player: a layer in their stack, and the interactions that follow it. */
export class RunningState implements ActionSink<ActionChannel> {
  /** Orders its last entering or leaving among the presses; 0 if it has had none. */
  changedAt = 0;
  isEntered: boolean;
  /** How many ticks the game had had when the state was entered. */
  enteredAtTick = 0;
  /** The actions that the tape has and the game has lost. */
  missing: ReadonlySet<string> | undefined = undefined;
  definition: StateDefinition = { map: {} };
  private through: Interactions | undefined;
  private toggles: Toggles | undefined = undefined;
  /** By action, a press that a timer made during a pause, queued with the latest events that followed it. */
  private readonly late = new Map<string, ActionEvent[]>();
  private readonly events = new Broadcast<ActionEvent>();
  private interactions:
    { readonly subscription: Subscription; readonly holdings: Holdings<ActionEvent> } | undefined;

  constructor(
    readonly name: string,
    private readonly host: StateHost,
  ) {
    this.isEntered = name === GAME || name === MASTER;
  }

  define(definition: StateDefinition): void {
    const { name, host } = this;
    const through = this.interactionsOf(definition);
    const { priority = 1, resume = false, claims, threshold = host.setup.threshold } = definition;
    const pointsOf =
      threshold === host.setup.threshold ? undefined : pressPointsOf(threshold ?? {});
    // A layer's press points are fixed. A tape gives its own at its start, when nothing is held.
    const earlier = this.definition.threshold ?? host.setup.threshold;
    if (earlier !== threshold && JSON.stringify(earlier) !== JSON.stringify(threshold))
      host.stack.layers.delete(name);
    this.definition = definition;
    if (through !== this.through) this.restart(through);
    const map = withTriggers(definition.map);
    const spec = { name, priority, resume, map, observes: false, suppressSubsets: true };
    const bind = (bound: InputMap): void =>
      host.stack.define(
        { ...spec, map: bound, claims: claims && [...claims, map] },
        this,
        pointsOf,
      );
    const toggles = definition.toggles?.filter((action) => Object.hasOwn(map, action)) ?? [];
    const before = this.toggles?.actions ?? [];
    const isSteady = (action: string): boolean =>
      toggles.includes(action) === before.includes(action);
    // An action that changes between hold and toggle is cancelled, and waits for a fresh press.
    if (![...toggles, ...before].every(isSteady)) {
      bind(Object.fromEntries(Object.entries(map).filter(([action]) => isSteady(action))));
      this.switchOff('rebind', (action) => !toggles.includes(action));
      (this.toggles ??= new Toggles()).actions = toggles;
    }
    bind(map);
  }

  private interactionsOf({ through: variant }: StateDefinition): Interactions | undefined {
    if (variant === false) return undefined;
    const { name, host } = this;
    const through = host.setup.interactions.get(name, variant ?? true);
    if (through || variant === undefined) return through;
    throw new Error(
      variant === true || variant === 0
        ? `The tape's state "${name}" has interactions, which no tape can hold. Define it, with its through, in the states of the pipeline.`
        : `The tape's state "${name}" has had more than one through, and no tape can hold code. Pass the same function each time, or give each its own state, and define those in the states of the pipeline.`,
    );
  }

  /** Switches off the actions that the player has toggled on: those that pass the test, or all. */
  switchOff(reason: CancelReason, test?: (action: string) => boolean): void {
    for (const event of this.toggles?.switchOff(reason, test) ?? [])
      this.passOn(event, { note: undefined });
  }

  emit(event: ActionEvent, action: Memo<ActionChannel>): void {
    const { missing, toggles } = this;
    if (missing !== undefined && missing.has(event.action))
      this.host.refuse(missingActionError(event.action, this.name));
    const passed = toggles === undefined ? event : toggles.pass(event);
    if (passed !== undefined) this.passOn(passed, action);
  }

  private passOn(event: ActionEvent, action: Memo<ActionChannel>): void {
    if (this.interactions !== undefined) this.events.next(event);
    else this.host.deliver(event, (action.note ??= this.host.channelOf(event.action)), this.name);
  }

  /** Restarts the interactions. */
  refresh(): void {
    this.switchOff('layer');
    this.restart(this.through);
  }

  /** Cancels what the interactions hold, such as a toggle, and starts these in their place. */
  restart(through: Interactions | undefined): void {
    const { host, report } = this;
    const { stage } = host.setup;
    this.dispose();
    this.interactions?.holdings.cancellations('layer').forEach(report);
    this.late.clear();
    const holdings = new Holdings<ActionEvent>();
    const subscription = (this.through = through)?.(
      host.scheduler,
      host.tick$,
    )(this.events.stream).subscribe({
      next(event): void {
        holdings.track(event);
        stage.runNow(() => report(event));
      },
      error: (error) => stage.out.error(error),
    });
    this.interactions = subscription && { subscription, holdings };
  }

  /** Delivers what timers pressed in a pause, once the state is no longer held back. */
  catchUp(): void {
    if (this.host.isHeldBack?.(this.name)) return;
    const events = [...this.late.values()].flat();
    this.late.clear();
    events.forEach(this.report);
  }

  private readonly report = (event: ActionEvent): void => {
    const { host, name, late } = this;
    const { action, phase } = event;
    const channel = host.channelOf(action);
    channel.hasOwnHolds ||= phase === 'hold';
    const waiting = late.size > 0 && late.get(action);
    if (phase === 'press' && host.isHeldBack?.(name)) late.set(action, [event]);
    else if (!waiting) host.deliver(event, channel, name);
    else if (phase !== 'hold' && waiting[1]?.phase !== 'release') waiting[1] = event;
    else if (phase === 'change') waiting[2] = event;
  };

  dispose(): void {
    this.interactions?.subscription.unsubscribe();
  }
}
