import type { SchedulerLike, Subscription } from 'rxjs';
import type { Stage } from '../../streams/stage.js';
import type { ActionTrack } from '../../core/frames/action-track.js';
import { ClaimSet } from '../../core/layers/claim-set.js';
import { EdgeDetector } from '../../core/mapping/edge-detector.js';
import type { ActionEvent, ActionValue, RawInput } from '../../core/events/events.js';
import { Holdings } from '../../core/events/holdings.js';
import type { InputMap } from '../../core/bindings/input-map.js';
import { Mapper } from '../../core/mapping/mapper.js';
import type { PressPointsOf } from '../../core/bindings/press-points.js';
import type { RoutedLayer } from '../../core/layers/router.js';
import { Broadcast } from '../../streams/broadcast.js';
import { triggerOf } from '../../tape/commands.js';
import type { ActionHandlers } from '../live/handlers.js';
import type { InputState } from './options.js';

export interface LayerHost {
  readonly stage: Pick<Stage<unknown>, 'runNow' | 'out'>;
  readonly scheduler: SchedulerLike;
  readonly pointsOf: PressPointsOf;
  outletOf(action: string, state: string): Outlet;
  deliver(event: ActionEvent, outlet: Outlet): void;
}

/** Where one action's events go. It is fetched once, so that an event makes no lookup by name. */
export interface Outlet {
  readonly state: string;
  readonly track: ActionTrack<string>;
  readonly handlers: ActionHandlers | undefined;
}

/** One object an action, and no closures: a key's time goes on fetching objects, not on logic. */
class LayerAction extends EdgeDetector<string> implements Outlet {
  readonly state: string;
  readonly track: ActionTrack<string>;
  readonly handlers: ActionHandlers | undefined;

  constructor(
    private readonly layer: StateLayer,
    host: LayerHost,
    action: string,
  ) {
    super(host.pointsOf(action));
    ({
      state: this.state,
      track: this.track,
      handlers: this.handlers,
    } = host.outletOf(action, layer.name));
  }

  next(value: ActionValue): void {
    this.layer.emit(this.detect(value), this);
  }
}

const withTriggers = (map: InputMap): InputMap =>
  Object.fromEntries(
    Object.entries(map).map(([action, bindings]) => [action, [...bindings, triggerOf(action)]]),
  );

/**
 * One input state: the state machines of `bind` and `threshold`, joined directly because a stage
 * between each two would cost more than they do.
 */
export class StateLayer implements RoutedLayer {
  priority = 0;
  readonly observes = false;
  resume = false;
  claims: ClaimSet | undefined;
  readonly input = this;
  /** Orders its last entering or leaving among the presses; 0 if it has had none. */
  changedAt = 0;
  isEntered = false;
  private readonly mapper: Mapper<string>;
  private readonly events = new Broadcast<ActionEvent>();
  private interactions:
    { readonly subscription: Subscription; readonly holdings: Holdings<ActionEvent> } | undefined;

  constructor(
    readonly name: string,
    public definition: InputState,
    private readonly host: LayerHost,
  ) {
    this.mapper = new Mapper((action) => new LayerAction(this, host, action), true);
    this.restart();
    this.define(definition);
  }

  /** Starts the interactions afresh, and cancels what they hold, such as a toggle. */
  restart(): void {
    const { host, name, definition } = this;
    const report = (event: ActionEvent): void =>
      host.deliver(event, host.outletOf(event.action, name));
    this.dispose();
    this.interactions?.holdings.cancellations('layer').forEach(report);
    const holdings = new Holdings<ActionEvent>();
    const subscription = definition
      .through?.(host.scheduler)(this.events.stream)
      .subscribe({
        next(event): void {
          holdings.track(event);
          host.stage.runNow(() => report(event));
        },
        error: (error) => host.stage.out.error(error),
      });
    this.interactions = subscription && { subscription, holdings };
  }

  dispose(): void {
    this.interactions?.subscription.unsubscribe();
  }

  emit(event: ActionEvent, outlet: Outlet): void {
    if (this.interactions) this.events.next(event);
    else this.host.deliver(event, outlet);
  }

  next(event: RawInput): void {
    this.mapper.input(event);
  }

  define(definition: InputState): void {
    const { through } = this.definition;
    const { priority = 1, resume = false, claims } = (this.definition = definition);
    if (through !== definition.through) this.restart();
    const map = withTriggers(definition.map);
    this.priority = priority;
    this.resume = resume;
    this.claims = claims && new ClaimSet([...claims, map]);
    this.mapper.setMap(map);
  }
}
