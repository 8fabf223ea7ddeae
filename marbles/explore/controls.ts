import { bindingKey, type Binding } from '../../src/core/bindings/bindings.js';
import type { InputMapLike } from '../../src/core/bindings/input-map.js';
import { isPad, type Device } from '../../src/core/controls/controls.js';
import { gestureOf, type Gesture } from './gestures.js';

/** One thing that one player can do, such as run, with the gestures that all do it. */
export interface Ability {
  readonly gestures: readonly Gesture[];
  /** With several players, whose it is. They take turns and play together. */
  readonly device: Device | undefined;
}

export interface Controls {
  readonly abilities: readonly Ability[];
  readonly devices: readonly Device[];
}

const usesPad = ({ parts }: Gesture): boolean => parts.some(({ device }) => isPad(device));

/** Each action's bindings. Actions with the same ones, as in two states, are one. */
function bindingLists(maps: readonly InputMapLike[]): Binding[][] {
  const lists = maps.flatMap((map) => Object.values(map).map((bindings) => [bindings].flat()));
  return [...new Map(lists.map((list) => [list.map(bindingKey).join(), list])).values()];
}

/**
 * What there is to do with these maps. One player works an action by one binding at a time, or a key
 * that is left down would hide every press of the button. Each of several players has their own.
 */
export function controlsOf(
  maps: readonly InputMapLike[],
  pads: number,
  hasPlayers: boolean,
): Controls {
  const padDevices = Array.from({ length: pads }, (_, index): Device => `pad${index}`);
  const abilities = bindingLists(maps).flatMap((bindings): Ability[] => {
    const on = (pad: Device): Gesture[] =>
      bindings.flatMap((binding) => gestureOf(binding, pad) ?? []);
    const others = on('pad0').filter((gesture) => !usesPad(gesture));
    const byPad = padDevices.map((device) => ({ device, gestures: on(device).filter(usesPad) }));
    if (!hasPlayers)
      return [
        { device: undefined, gestures: [...others, ...byPad.flatMap(({ gestures }) => gestures)] },
      ];
    // Two players may share the keyboard.
    return [
      ...others.map((gesture) => ({ device: gesture.parts[0].device, gestures: [gesture] })),
      ...byPad,
    ];
  });
  const usable = abilities.filter(({ gestures }) => gestures.length > 0);
  return { abilities: usable, devices: [...new Set(usable.flatMap(({ device }) => device ?? []))] };
}
