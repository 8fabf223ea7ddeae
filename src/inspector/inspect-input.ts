import {
  defer,
  finalize,
  isObservable,
  of,
  tap,
  type MonoTypeOperatorFunction,
  type Observable,
  type Subscription,
} from 'rxjs';
import { claimsOf, type Layer } from '../../operators/priority-merge.js';
import type { InputMapLike } from '../core/bindings/input-map.js';
import { pressPointsOf, type ThresholdOptions } from '../core/bindings/press-points.js';
import type { RawInput } from '../core/events/events.js';
import { isTapedValue } from '../core/events/taped-values.js';
import { check } from '../core/support/check.js';
import { checkedMaps } from '../streams/checked-maps.js';
import { watchClaims } from '../streams/watch-claims.js';
import { checkOptions, Inspector, type InspectorOptions } from './inspector.js';
import type { LayerView } from './layer-views.js';

/** A layer as `priorityMerge` takes it. Beside a `through`, give it the `map` that this binds. */
export type InspectedLayer = Omit<Layer, 'through'>;

/** Give `map` or `layers`, and the options that the pipeline has. */
export interface InspectInputOptions extends InspectorOptions {
  readonly map?: InputMapLike | Observable<InputMapLike>;
  readonly layers?: Readonly<Record<string, InspectedLayer>>;
  /** As given to `threshold`. */
  readonly threshold?: ThresholdOptions;
  /** As given to `bind`. Default: true. */
  readonly suppressSubsets?: boolean;
}

const MISSED_KEY =
  "never reached inspectInput: an earlier stage, such as assignPlayers or a host's block, kept it, or the focus is not in the keyboard's target";

function followLayers(
  layers: Readonly<Record<string, InspectedLayer>>,
  suppressSubsets: boolean,
  owner: Subscription,
  onChange: (views: readonly LayerView[]) => void,
): void {
  let views: LayerView[] = [];
  const follow = <T>(given: T | Observable<T>, next: (value: T) => void): void =>
    owner.add((isObservable(given) ? given : of(given)).subscribe(next));

  for (const [name, layer] of Object.entries(layers)) {
    const { priority, observes = false, resume = false } = layer;
    const claims = claimsOf(layer);
    const start = { isActive: false, claims: undefined, resume: resume === true, map: undefined };
    let view: LayerView = { name, priority, observes, suppressSubsets, ...start };
    views.push(view);
    const change = (fields: Partial<LayerView>): void => {
      const old = view;
      view = { ...old, ...fields };
      // Among equals, the layer that became active last comes first.
      views =
        view.isActive && !old.isActive
          ? [view, ...views.filter((other) => other !== old)]
          : views.map((other) => (other === old ? view : other));
      onChange(views);
    };
    follow(layer.map && checkedMaps(layer.map, 'inspectInput'), (map) => change({ map }));
    if (claims) watchClaims(claims, follow, (current) => change({ claims: current }));
    if (typeof resume === 'object')
      watchClaims(resume, follow, (current) => change({ resume: current }));
    follow(layer.active ?? true, (isActive) => change({ isActive }));
  }
}

/**
 * Passes raw input on unchanged, and shows the inspector for as long as it is subscribed to. Put it
 * just before `bind` or `priorityMerge`.
 *
 * ```text
 * Space          -p--r-
 * inspectInput   -p--r-
 * ```
 */
export function inspectInput(options: InspectInputOptions): MonoTypeOperatorFunction<RawInput> {
  const { map, layers, threshold = {}, suppressSubsets = true } = options;
  checkOptions('inspectInput', options);
  check(
    !map !== !layers,
    'inspectInput: the options',
    'given a map or layers',
    map ? 'both' : 'neither',
  );
  pressPointsOf(threshold);
  for (const layer of [options, ...Object.values(layers ?? {})])
    if (layer.map) checkedMaps(layer.map, 'inspectInput');
  return (source) =>
    defer(() => {
      const game = { now: (): number => performance.now(), threshold, missedKey: MISSED_KEY };
      const inspector = new Inspector(game, options);
      const { subscription } = inspector;
      const all = layers ?? { game: { priority: 0, map } };
      followLayers(all, suppressSubsets, subscription, (views) => inspector.setLayers(views));
      return source.pipe(
        tap((event) => isTapedValue(event) || inspector.input(event)),
        finalize(() => subscription.unsubscribe()),
      );
    });
}
