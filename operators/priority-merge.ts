import { of, pipe, type Observable, type OperatorFunction } from 'rxjs';
import type { InputMap, InputMapLike } from '../src/core/bindings/input-map.js';
import type { ActionEvent, RawInput } from '../src/core/events/events.js';
import { messageOfInput } from '../src/core/events/messages.js';
import { OLD_RULES } from '../src/core/events/old-rules.js';
import { isTapedValue } from '../src/core/events/taped-values.js';
import { ClaimSet } from '../src/core/layers/claim-set.js';
import { refuseControllerTape } from '../src/core/layers/controller-tape.js';
import { LayerMerger } from '../src/core/layers/layer-merger.js';
import { Router, type RoutedLayer } from '../src/core/layers/router.js';
import { check, checkFields } from '../src/core/support/check.js';
import { currentTerms } from '../src/core/support/run-terms.js';
import { checkStream } from '../src/streams/argument-checks.js';
import { Broadcast } from '../src/streams/broadcast.js';
import { OutputBuffer } from '../src/streams/output-buffer.js';
import { staged, type Stage } from '../src/streams/stage.js';
import { checkClaims, watchClaims, type Claim } from '../src/streams/watch-claims.js';
import { bind } from './bind.js';
import { threshold } from './threshold.js';

export interface Layer<Out = unknown> {
  /** The highest active layer that claims an event gets it; among equals, the last to become active. */
  readonly priority: number;
  /** What the layer takes from those below, besides its `map`. Default: everything, or nothing if it `observes`. */
  readonly claims?: readonly Claim[];
  /** The layer also gets what it does not own. */
  readonly observes?: boolean;
  /** The layer is inactive until this emits `true`. Without it, the layer is always active. */
  readonly active?: Observable<boolean>;
  /**
   * A button that is down when the layer gains it presses at once, not at its next press. A list, of
   * the kinds that `claims` takes, keeps this to those controls.
   */
  readonly resume?: boolean | readonly Claim[];
  /** What the layer binds. */
  readonly map?: InputMapLike | Observable<InputMapLike>;
  /** Any operator over the layer's raw input. Default: `bind(map)` and `threshold()`. */
  readonly through?: OperatorFunction<RawInput, Out>;
}

type OutputOf<Spec> = Spec extends { readonly through?: OperatorFunction<RawInput, infer Out> } & (
  { readonly through: unknown } | { readonly map?: undefined }
)
  ? Out
  : Spec extends { readonly map?: Observable<infer Map> | infer Fixed }
    ? ActionEvent<keyof (Spec['map'] extends Observable<unknown> ? Map : Fixed) & string>
    : never;

/** All that a layer takes from those below. Undefined takes everything. */
export function claimsOf({ claims, map, observes }: Layer): readonly Claim[] | undefined {
  if (!claims) return observes ? [] : undefined;
  return map ? [...claims, map] : claims;
}

const LAYER_FIELDS = ['priority', 'map', 'through', 'claims', 'active', 'observes', 'resume'];

function checkedLayer([name, layer]: [string, Layer]): Layer & Required<Pick<Layer, 'through'>> {
  const { priority, claims, resume, active, map } = layer;
  const place = `priorityMerge: ${name}`;
  const { through = map && pipe(bind(map), threshold()) } = layer;
  checkFields(place, layer, LAYER_FIELDS);
  check(Number.isFinite(priority), `${place}.priority`, 'a number', priority);
  const rule = 'an operator, unless the layer has a map';
  check(typeof through === 'function', `${place}.through`, rule, through);
  checkClaims(`${place}.claims`, claims);
  if (typeof resume === 'object') checkClaims(`${place}.resume`, resume);
  if (active !== undefined) checkStream(`${place}.active`, active);
  return { ...layer, through: through! };
}

/**
 * Routes raw input to layers, and merges what they emit. A layer that loses a held control gets it
 * back as zero, cancelled with `'layer'`. A layer that gains one gets an axis or a stick at once,
 * while a button waits for a fresh press, on every pad, since a remapper may show one pad twice.
 * So give each player their own, inside `perPlayer`. `PadConnected`, messages and taped values go to every layer.
 * An action that several layers emit is one action, down while any of them holds it.
 *
 * ```text
 * KeyA          -p-----r-p-r-
 * menu active   ----p--------
 * game          -p--L--------    L: cancelled
 * menu          ---------p-r-
 * ```
 */
export function priorityMerge<Layers extends Record<string, Layer>>(
  layers: Layers,
): OperatorFunction<RawInput, OutputOf<Layers[keyof Layers]>> {
  const specs = Object.entries(layers).map(checkedLayer);
  return (source) => staged<unknown>((stage) => route(source, specs, stage)) as Observable<never>;
}

function route(
  source: Observable<RawInput>,
  specs: readonly ReturnType<typeof checkedLayer>[],
  stage: Stage<unknown>,
): void {
  // When an old tape was made, layers were not merged, did not claim their `map`, and could block messages.
  const isOld = currentTerms().rules === OLD_RULES;
  const merger = isOld || specs.length < 2 ? undefined : new LayerMerger(specs.length);
  const inputs = specs.map(() => new Broadcast<RawInput>());
  const layers = specs.map(({ priority, observes = false, resume }, index): RoutedLayer => ({
    priority,
    observes,
    resume: !!resume,
    claims: undefined,
    input: {
      next(event): void {
        inputs[index].next(event);
        merger?.noteInput(index, event);
      },
    },
  }));
  const router = new Router(layers);
  router.joinsPads = true;
  const output = new OutputBuffer(stage, specs.length + 1);
  /** A message goes to every layer, and only the first may pass it on. */
  let outputsLeft = Infinity;

  specs.forEach((spec, index) => {
    const layer = layers[index];
    const add = (event: unknown): void => {
      if (outputsLeft === 0) return;
      outputsLeft--;
      if (merger) merger.merge(index, event, output.add);
      else output.add(event);
    };
    stage.listenAtOnce(spec.through(inputs[index].stream), add, output.completeOne);
    const claims = claimsOf(isOld ? { ...spec, map: undefined } : spec);
    const follow = (map$: Observable<InputMap>, onMap: (map: InputMap) => void): unknown =>
      stage.follow(map$, output.inOneStep(onMap));
    if (claims) {
      watchClaims(claims, follow, (current) => {
        layer.claims = new ClaimSet(current);
        router.claimsChanged();
      });
    }
    if (typeof spec.resume === 'object') {
      watchClaims(spec.resume, follow, (current) => (layer.resume = new ClaimSet(current)));
    }
    const setActive = (isActive: boolean): void => router.setActive(layer, isActive);
    stage.follow(spec.active ?? of(true), output.inOneStep(setActive));
  });

  stage.listen(
    source,
    output.inOneStep((event) => {
      refuseControllerTape('priorityMerge', event);
      const isMessage = !isOld && !!messageOfInput(event);
      if (!isMessage && !isTapedValue(event)) return router.input(event);
      if (isMessage) outputsLeft = 1;
      for (const input of inputs) input.next(event);
      outputsLeft = Infinity;
    }),
    () => {
      for (const input of inputs) input.complete();
      output.completeOne();
    },
  );
}
