import { heardBy, partsOf, type Binding, type ChordBinding } from '../core/bindings/bindings.js';
import { isRealChord } from '../core/bindings/overlap.js';
import { isButton } from '../core/controls/control-kind.js';
import { isDown } from '../core/controls/controls.js';
import { displayName } from '../core/controls/display-name.js';
import type { RawInput } from '../core/events/events.js';
import { phaseBetween, type Levels } from '../core/frames/levels.js';
import type { ActionLayer } from '../core/layers/action-layer.js';
import type { LayerStack } from '../core/layers/layer-stack.js';
import { isActiveIn, layersOf } from './layer-views.js';

/** What became of a press, for one action that it might have triggered. */
export interface Finding {
  readonly worked: boolean;
  readonly text: string;
}

const failure = (text: string): Finding => ({ worked: false, text });

/** What one event did to one layer. */
interface Outcome {
  readonly layer: ActionLayer;
  readonly isActive: boolean;
  /** A pause is keeping input from it. */
  readonly isPaused: boolean;
  readonly isReceived: boolean;
  readonly before: Levels | undefined;
}

const uses = (binding: Binding, control: string): boolean => heardBy(binding).includes(control);

/**
 * Says what the event that the stack has just taken did, or why it did nothing. `earlier` has each
 * layer's levels from before the event.
 */
export function explain(
  stack: LayerStack,
  event: RawInput,
  earlier: ReadonlyMap<ActionLayer, Levels>,
  isPaused: (layer: string) => boolean,
): Finding[] {
  const listeners = stack.listenersOf(event);
  const outcomes = layersOf(stack).map((layer): Outcome => ({
    layer,
    isActive: isActiveIn(stack, layer),
    isPaused: isPaused(layer.spec.name),
    isReceived: listeners.includes(layer),
    before: earlier.get(layer),
  }));
  const findingsOf = (outcome: Outcome): Finding[] => {
    const { map, name } = outcome.layer.spec;
    if (!map)
      return outcome.isReceived ? [{ worked: true, text: `went to the layer ${name}` }] : [];
    return Object.keys(map).flatMap((action) => {
      const bindings = map[action].filter((binding) => uses(binding, event.control));
      if (bindings.length === 0) return [];
      return outcome.isReceived
        ? explainWithin(stack, outcome, action, bindings, event)
        : failure(`${action}: ${whyNotReceived(outcomes, outcome, event)}`);
    });
  };
  // An inactive layer is worth a word only if no active one has a use for the control.
  const active = outcomes.filter(({ isActive }) => isActive).flatMap(findingsOf);
  const findings = active.length > 0 ? active : outcomes.flatMap(findingsOf);
  return findings.length > 0 ? findings : [failure('not bound to any action')];
}

function whyNotReceived(outcomes: readonly Outcome[], outcome: Outcome, event: RawInput): string {
  const {
    spec: { name },
    claims,
  } = outcome.layer;
  if (!outcome.isActive)
    return `the layer ${name} is ${outcome.isPaused ? 'paused' : 'not active'}`;
  const above = outcomes.slice(0, outcomes.indexOf(outcome)).filter(({ isReceived }) => isReceived);
  // Layers that only listen in come before the one that takes the event.
  const owner = above.findLast(({ layer }) => !layer.observes) ?? above.at(-1);
  if (owner) return `claimed by the layer ${owner.layer.spec.name}`;
  return claims?.hasOutright(event.device, event.control) === false
    ? `the layer ${name} does not claim it`
    : `it was down before the layer ${name} got it, so press it again`;
}

function explainWithin(
  stack: LayerStack,
  { layer, before }: Outcome,
  action: string,
  bindings: readonly Binding[],
  { control, value: level }: RawInput,
): Finding {
  const rest = { isPressed: false, value: 0 };
  const now = layer.levels().get(action) ?? rest;
  const phase = phaseBetween(before?.get(action) ?? rest, now);
  if (phase === 'press') return { worked: true, text: `pressed ${action}` };
  if (phase && now.isPressed) return { worked: true, text: `changed ${action}` };

  const down = stack.held().flatMap((last) => (isDown(last.value, false) ? last.control : []));
  const isComplete = (chord: Binding): boolean =>
    partsOf(chord).every((part) => down.some((held) => uses(part, held)));
  const sizeOf = (binding: Binding): number => (isRealChord(binding) ? partsOf(binding).length : 1);
  const ready = bindings.filter((binding) => !isRealChord(binding) || isComplete(binding));
  if (ready.length === 0) return failure(`${action}: needs all of ${displayName(bindings[0])}`);

  const longest = Math.max(...ready.map(sizeOf));
  const suppressor = Object.values(layer.spec.map ?? {})
    .flat()
    .find(
      (other): other is ChordBinding =>
        sizeOf(other) > longest && uses(other, control) && isComplete(other),
    );
  if (suppressor && layer.spec.suppressSubsets) {
    return failure(`${action}: suppressed by the chord ${displayName(suppressor)}`);
  }
  if (now.isPressed) return failure(`${action}: already down`);

  const value = Math.abs(now.value);
  const { press } = stack.pointsOf(action);
  if (value > 0) return failure(`${action}: ${value.toFixed(2)} is under the threshold ${press}`);
  if (isButton(control) && Math.abs(level) === 1) {
    return failure(`${action}: cancelled by the opposite direction`);
  }
  return failure(`${action}: within the dead zone, or not in its direction`);
}
