import { heardBy, partsOf, type Binding, type ChordBinding } from '../core/bindings/bindings.js';
import type { InputMap } from '../core/bindings/input-map.js';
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

export const success = (text: string): Finding => ({ worked: true, text });
export const failure = (text: string): Finding => ({ worked: false, text });

export const NOT_BOUND = 'not bound to any action';

/** What a host knows about an event, and the copy of its layers cannot. */
export interface HostFacts {
  /** Why a layer gets no input, if there is more to say than that it is not active. `owner` is a higher one that claims the control. */
  obstacleTo?(layer: string, owner: string | undefined): string | undefined;
  /** The actions that the game itself pressed for this event. */
  readonly pressed?: ReadonlySet<string>;
}

/** How things stood before the event. */
export interface Before {
  readonly levels: ReadonlyMap<ActionLayer, Levels>;
  /** Buttons held since before the inspector opened. The game may be waiting for a fresh press of these. */
  readonly heldAtOpening: readonly string[];
}

const uses = (binding: Binding, control: string): boolean => heardBy(binding).includes(control);

/** The actions of the map that hear the control. */
export const actionsOn = (map: InputMap, control: string): string[] =>
  Object.keys(map).filter((action) => map[action].some((binding) => uses(binding, control)));

/** Says what the event that the stack has just taken did, or why it did nothing. Empty if no layer binds it. */
export function explain(
  stack: LayerStack,
  event: RawInput,
  before: Before,
  facts: HostFacts,
): Finding[] {
  const listeners = stack.listenersOf(event);
  const findingsOf = (layer: ActionLayer): Finding[] => {
    const { map, name } = layer.spec;
    const isReceived = listeners.includes(layer);
    if (!map) return isReceived ? [success(`went to the layer ${name}`)] : [];
    const actions = actionsOn(map, event.control);
    const unsure = before.heldAtOpening.find((held) =>
      actionsOn(map, held).some((action) => actions.includes(action)),
    );
    return actions.map((action) => {
      const bindings = map[action].filter((binding) => uses(binding, event.control));
      const fails = (reason: string): Finding => failure(`${action}: ${reason}`);
      if (!isActiveIn(stack, layer)) {
        const obstacle = facts.obstacleTo?.(name, ownerAbove(stack, layer, event));
        return fails(obstacle ?? `the layer ${name} is not active`);
      }
      if (!isReceived) return fails(whyNotReceived(stack, layer, bindings, event));
      if (!unsure) return explainWithin(stack, layer, before, action, bindings, event);
      return facts.pressed?.has(action)
        ? success(`pressed ${action}`)
        : fails(`unknown until ${unsure} is let go, which was down before the inspector opened`);
    });
  };
  const layers = layersOf(stack);
  const active = layers.filter((layer) => isActiveIn(stack, layer));
  const inactive = layers.filter((layer) => !active.includes(layer));
  const boundIn = (some: readonly ActionLayer[]): string[] =>
    some.flatMap(({ spec: { map = {} } }) => actionsOn(map, event.control));
  // A pause lets the game's pause key past its inactive layer, which only the game can tell.
  const pauseKeys = [...new Set(boundIn(inactive))].filter(
    (action) => facts.pressed?.has(action) && !boundIn(active).includes(action),
  );
  const findings = [
    ...active.flatMap(findingsOf),
    ...pauseKeys.map((action) => success(`pressed ${action}`)),
  ];
  // An inactive layer is worth a word only if nothing else has a use for the control.
  return findings.length > 0 ? findings : inactive.flatMap(findingsOf);
}

/** The name of the layer that takes the control before it can reach this one, if any does. */
function ownerAbove(stack: LayerStack, layer: ActionLayer, event: RawInput): string | undefined {
  const layers = layersOf(stack);
  const route = stack.router.route(event) as ActionLayer[];
  const above = route.filter((other) => layers.indexOf(other) < layers.indexOf(layer));
  // Layers that only listen in come before the one that takes the event.
  return (above.findLast(({ observes }) => !observes) ?? above.at(-1))?.spec.name;
}

/** Why an active layer did not get the event. */
function whyNotReceived(
  stack: LayerStack,
  layer: ActionLayer,
  bindings: readonly Binding[],
  event: RawInput,
): string {
  const { name } = layer.spec;
  if (stack.router.route(event).includes(layer)) {
    const copy = stack
      .held()
      .find(({ device, control }) => control === event.control && device !== event.device);
    return copy
      ? `${copy.device} has held the same button since before the layer ${name} got it, so let go of that`
      : `it was down before the layer ${name} got it, so press it again`;
  }
  const owner = ownerAbove(stack, layer, event);
  if (owner) return `claimed by the layer ${owner}`;
  // A layer claims its own map, but a chord's last control only while it has the others.
  return bindings.every(isRealChord)
    ? `needs all of ${displayName(bindings[0])}`
    : `the layer ${name} does not claim it`;
}

function explainWithin(
  stack: LayerStack,
  layer: ActionLayer,
  before: Before,
  action: string,
  bindings: readonly Binding[],
  { control, value: level }: RawInput,
): Finding {
  const rest = { isPressed: false, value: 0 };
  const now = layer.levels().get(action) ?? rest;
  const phase = phaseBetween(before.levels.get(layer)?.get(action) ?? rest, now);
  if (phase === 'press') return success(`pressed ${action}`);
  if (phase && now.isPressed) return success(`changed ${action}`);

  // A control that another layer has, or that waits for a fresh press, is no part of a chord here.
  const down = stack
    .held()
    .filter((last) => isDown(last.value, false) && stack.listenersOf(last).includes(layer))
    .map((last) => last.control);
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
