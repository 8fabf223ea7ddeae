import type { Observable, Subscription } from 'rxjs';
import type { InputMap } from '../../core/bindings/input-map.js';
import type { ActionEvent, CancelReason } from '../../core/events/events.js';
import { Holdings } from '../../core/events/holdings.js';
import { Latches } from '../../core/interactions/latches.js';
import type { ActionSink } from '../../core/layers/action-layer.js';
import type { LayerStack } from '../../core/layers/layer-stack.js';
import type { Memo } from '../../core/support/table.js';
import { Broadcast } from '../../streams/broadcast.js';
import type { StateDefinition } from '../../tape/command-codec.js';
import { triggerOf } from '../../tape/commands.js';
import type { Interactions } from './options.js';
import type { Outlet } from './outlet.js';
import { GAME, MASTER, type RunSetup } from './setup.js';

/** What an input state needs from the player that it belongs to. */
export interface StateHost {
  readonly setup: RunSetup;
  readonly tick$: Observable<unknown>;
  readonly stack: LayerStack;
  outletOf(action: string): Outlet;
  deliver(event: ActionEvent, outlet: Outlet, state: string): void;
}

const withTriggers = (map: InputMap): InputMap =>
  Object.fromEntries(
    Object.entries(map).map(([action, bindings]) => [action, [...bindings, triggerOf(action)]]),
  );

/** One input state of one player: a layer in their stack, and the interactions that follow it. */
export class RunningState implements ActionSink<Outlet> {
  /** Orders its last entering or leaving among the presses; 0 if it has had none. */
  changedAt = 0;
  isEntered: boolean;
  definition: StateDefinition = { map: {} };
  private through: Interactions | undefined;
  private latches: Latches | undefined = undefined;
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
    const through = definition.through === false ? undefined : host.setup.interactions.get(name);
    if (definition.through && !through) {
      throw new Error(
        `The tape's state "${name}" has interactions, which no tape can hold. Define it, with its through, in the states of the pipeline.`,
      );
    }
    const { priority = 1, resume = false, claims } = (this.definition = definition);
    if (through !== this.through) this.restart(through);
    const map = withTriggers(definition.map);
    const spec = { name, priority, resume, map, observes: false, suppressSubsets: true };
    const bind = (bound: InputMap): void =>
      host.stack.define({ ...spec, map: bound, claims: claims && [...claims, map] }, this);
    const toggles = definition.toggles?.filter((action) => Object.hasOwn(map, action)) ?? [];
    const before = this.latches?.actions ?? [];
    const isSteady = (action: string): boolean =>
      toggles.includes(action) === before.includes(action);
    // An action that changes between hold and toggle is cancelled, and waits for a fresh press.
    if (![...toggles, ...before].every(isSteady)) {
      bind(Object.fromEntries(Object.entries(map).filter(([action]) => isSteady(action))));
      this.unlatch('rebind', toggles);
      (this.latches ??= new Latches([])).actions = toggles;
    }
    bind(map);
  }

  /** Switches off the actions that the player has toggled on. */
  unlatch(reason: CancelReason, kept?: readonly string[]): void {
    for (const event of this.latches?.cancel(reason, kept) ?? [])
      this.passOn(event, { note: undefined });
  }

  emit(event: ActionEvent, action: Memo<Outlet>): void {
    const passed = this.latches ? this.latches.pass(event) : event;
    if (passed) this.passOn(passed, action);
  }

  private passOn(event: ActionEvent, action: Memo<Outlet>): void {
    if (this.interactions) this.events.next(event);
    else this.host.deliver(event, (action.note ??= this.host.outletOf(event.action)), this.name);
  }

  /** Starts the interactions afresh. */
  refresh(): void {
    this.unlatch('layer');
    this.restart(this.through);
  }

  /** Cancels what the interactions hold, such as a toggle, and starts these in their place. */
  restart(through: Interactions | undefined): void {
    const { host, name } = this;
    const { stage, scheduler } = host.setup;
    const report = (event: ActionEvent): void => {
      const outlet = host.outletOf(event.action);
      outlet.hasOwnHolds ||= event.phase === 'hold';
      host.deliver(event, outlet, name);
    };
    this.dispose();
    this.interactions?.holdings.cancellations('layer').forEach(report);
    const holdings = new Holdings<ActionEvent>();
    const subscription = (this.through = through)?.(
      scheduler,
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

  dispose(): void {
    this.interactions?.subscription.unsubscribe();
  }
}
