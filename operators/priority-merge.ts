import { of, type Observable, type ObservedValueOf, type OperatorFunction } from 'rxjs';
import type { InputMap } from '../src/core/bindings/input-map.js';
import type { RawInput } from '../src/core/events/events.js';
import { refuseControllerTape } from '../src/core/layers/controller-tape.js';
import { ClaimSet } from '../src/core/layers/claim-set.js';
import { Router, type RoutedLayer } from '../src/core/layers/router.js';
import { check } from '../src/core/support/check.js';
import { Broadcast } from '../src/streams/broadcast.js';
import { OutputBuffer } from '../src/streams/output-buffer.js';
import { staged, type Stage } from '../src/streams/stage.js';
import { checkClaims, watchClaims, type Claim } from '../src/streams/watch-claims.js';

export interface Layer<Out = unknown> {
  /** The highest active layer that claims an event gets it; among equals, the last to become active. */
  readonly priority: number;
  /** What the layer takes from those below. Default: everything, or nothing if it `observes`. */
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
  readonly through: OperatorFunction<RawInput, Out>;
}

type OutputOf<Layers extends Record<string, Layer>> = ObservedValueOf<
  ReturnType<Layers[keyof Layers]['through']>
>;

/**
 * Routes raw input to layers, and merges what they emit. A layer that loses a held control gets it
 * back as zero, cancelled with `'layer'`. A layer that gains one gets an axis or a stick at once,
 * while a button waits for a fresh press, on every pad, since a remapper may show one pad twice.
 * So give each player their own, after `ofPlayer`. `PadConnected` goes to every layer.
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
): OperatorFunction<RawInput, OutputOf<Layers>> {
  const specs = Object.values(layers);
  for (const [name, { priority, claims, resume }] of Object.entries(layers)) {
    check(Number.isFinite(priority), `priorityMerge: ${name}.priority`, 'a number', priority);
    checkClaims(`priorityMerge: ${name}.claims`, claims);
    if (typeof resume === 'object') checkClaims(`priorityMerge: ${name}.resume`, resume);
  }
  return (source) =>
    staged<unknown>((stage) => route(source, specs, stage)) as Observable<OutputOf<Layers>>;
}

function route(source: Observable<RawInput>, specs: readonly Layer[], stage: Stage<unknown>): void {
  const inputs = specs.map(() => new Broadcast<RawInput>());
  const layers = specs.map(({ priority, observes = false, resume }, index): RoutedLayer => ({
    priority,
    observes,
    resume: !!resume,
    claims: undefined,
    input: inputs[index],
  }));
  const router = new Router(layers);
  router.joinsPads = true;
  const output = new OutputBuffer(stage, specs.length + 1);

  specs.forEach((spec, index) => {
    const layer = layers[index];
    stage.listenAtOnce(spec.through(inputs[index].stream), output.add, output.completeOne);
    const claims = spec.claims ?? (spec.observes ? [] : undefined);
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
      router.input(event);
    }),
    () => {
      for (const input of inputs) input.complete();
      output.completeOne();
    },
  );
}
