import { controlOf, partsOf, type Binding, type ChordBinding } from '../core/bindings/bindings.js';
import { isRealChord } from '../core/bindings/overlap.js';
import { isButton, sourcesOf } from '../core/controls/control-kind.js';
import { isDown } from '../core/controls/controls.js';
import { displayName } from '../core/controls/display-name.js';
import type { RawInput } from '../core/events/events.js';
import type { Shadow, ShadowLayer } from './shadow.js';

/** What became of a press, for one action that it might have worked. */
export interface Finding {
  readonly worked: boolean;
  readonly text: string;
}

const failure = (text: string): Finding => ({ worked: false, text });

/** The controls whose events reach a binding. */
export const heardBy = (binding: Binding): string[] =>
  partsOf(binding).map(controlOf).flatMap(sourcesOf);

const uses = (binding: Binding, control: string): boolean => heardBy(binding).includes(control);

/** Says what the event that the shadow has just taken did, or why it did nothing. */
export function explain(shadow: Shadow, event: RawInput): Finding[] {
  const findingsOf = (layer: ShadowLayer): Finding[] => {
    const { map, name } = layer.view;
    if (!map) return layer.received ? [{ worked: true, text: `went to the layer ${name}` }] : [];
    return Object.keys(map).flatMap((action) => {
      const bindings = map[action].filter((binding) => uses(binding, event.control));
      if (bindings.length === 0) return [];
      return layer.received
        ? explainWithin(shadow, layer, action, bindings, event)
        : failure(`${action}: ${whyNotReceived(shadow, layer, event)}`);
    });
  };
  // An inactive layer is worth a word only if no active one has a use for the control.
  const active = shadow.layers.filter(({ view }) => view.isActive).flatMap(findingsOf);
  const findings = active.length > 0 ? active : shadow.layers.flatMap(findingsOf);
  return findings.length > 0 ? findings : [failure('not bound to any action')];
}

function whyNotReceived({ layers }: Shadow, layer: ShadowLayer, event: RawInput): string {
  const { name, isActive } = layer.view;
  if (!isActive) return `the layer ${name} is not active`;
  const above = layers.slice(0, layers.indexOf(layer)).filter(({ received }) => received);
  // Layers that only listen in come before the one that takes the event.
  const owner = above.findLast(({ observes }) => !observes) ?? above.at(-1);
  if (owner) return `claimed by the layer ${owner.view.name}`;
  return layer.claims?.hasOutright(event.device, event.control) === false
    ? `the layer ${name} does not claim it`
    : `it was down before the layer ${name} got it, so press it again`;
}

function explainWithin(
  { router, pointsOf }: Shadow,
  layer: ShadowLayer,
  action: string,
  bindings: readonly Binding[],
  { control, value: level }: RawInput,
): Finding {
  const made = layer.made.find((event) => event.action === action);
  if (made?.phase === 'press') return { worked: true, text: `pressed ${action}` };
  if (made && layer.pressed.has(action)) return { worked: true, text: `changed ${action}` };

  const down = router.held().flatMap(({ last }) => (isDown(last.value, false) ? last.control : []));
  const isComplete = (chord: Binding): boolean =>
    partsOf(chord).every((part) => down.some((held) => uses(part, held)));
  const sizeOf = (binding: Binding): number => (isRealChord(binding) ? partsOf(binding).length : 1);
  const ready = bindings.filter((binding) => !isRealChord(binding) || isComplete(binding));
  if (ready.length === 0) return failure(`${action}: needs all of ${displayName(bindings[0])}`);

  const longest = Math.max(...ready.map(sizeOf));
  const suppressor = Object.values(layer.view.map ?? {})
    .flat()
    .find(
      (other): other is ChordBinding =>
        sizeOf(other) > longest && uses(other, control) && isComplete(other),
    );
  if (suppressor && layer.view.suppressSubsets) {
    return failure(`${action}: suppressed by the chord ${displayName(suppressor)}`);
  }
  if (layer.pressed.has(action)) return failure(`${action}: already down`);

  const value = Math.abs(layer.values.get(action) ?? 0);
  const { press } = pointsOf(action);
  if (value > 0) return failure(`${action}: ${value.toFixed(2)} is under the threshold ${press}`);
  if (isButton(control) && Math.abs(level) === 1) {
    return failure(`${action}: cancelled by the opposite direction`);
  }
  return failure(`${action}: within the dead zone, or not in its direction`);
}
