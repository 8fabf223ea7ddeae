import { Subscription, type SchedulerLike } from 'rxjs';
import type { Stage } from '../../operators/support/stage.js';
import { ClaimSet } from '../core/claim-set.js';
import { EdgeDetector } from '../core/edge-detector.js';
import type { ActionEvent, RawInput } from '../core/events.js';
import type { InputMap } from '../core/input-map.js';
import { Mapper } from '../core/mapper.js';
import type { PressPointsOf } from '../core/press-points.js';
import type { RoutedLayer } from '../core/router.js';
import { Broadcast } from '../time/broadcast.js';
import { triggerOf } from './commands.js';
import type { InputState } from './options.js';

export interface LayerHost {
  readonly stage: Pick<Stage<unknown>, 'runNow' | 'out'>;
  readonly scheduler: SchedulerLike;
  readonly pointsOf: PressPointsOf;
  /** Where one action's events go. It is fetched once, so that an event makes no lookup by name. */
  outletOf(action: string, state: string): { next(event: ActionEvent): void };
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
  readonly subscription = new Subscription();
  private readonly mapper: Mapper<string>;

  constructor(
    readonly name: string,
    public definition: InputState,
    host: LayerHost,
  ) {
    const events = new Broadcast<ActionEvent>();
    const { through } = definition;
    if (through) {
      this.subscription = through(host.scheduler)(events.stream).subscribe({
        next: (event) => host.stage.runNow(() => host.outletOf(event.action, name).next(event)),
        error: (error) => host.stage.out.error(error),
      });
    }
    this.mapper = new Mapper((action) => {
      const detector = new EdgeDetector(host.pointsOf(action));
      const outlet = through ? events : host.outletOf(action, name);
      return { next: (value): void => outlet.next(detector.detect(value)) };
    }, true);
    this.define(definition);
  }

  next(event: RawInput): void {
    this.mapper.input(event);
  }

  define(definition: InputState): void {
    const { priority = 1, resume = false, claims } = (this.definition = definition);
    const map = withTriggers(definition.map);
    this.priority = priority;
    this.resume = resume;
    this.claims = claims && new ClaimSet([...claims, map]);
    this.mapper.setMap(map);
  }
}
