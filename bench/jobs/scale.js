// Key events into a controller that has layers above the game, chords, and actions.
import { chord, createController, inputMap } from 'marblepad';
import { FRAME_MS, mapOf } from '../contenders/marblepad-map.js';
import { setUp as setUpKeys } from './key-events.js';

const named = (count, make) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));

export function setUp({ layers = 3, chords = 10, actions = 32 }) {
  const listen = (all, onPress) => {
    // Each chord ends in a key that is being pressed, so none of them is out of the way.
    const chordMap = named(chords, (n) => [
      `chord${n}`,
      chord(`F${1 + (n >> 5)}`, all[n & 31].keys[0]),
    ]);
    const states = named(layers, (n) => [
      `layer${n}`,
      { map: inputMap({ [`own${n}`]: `PadButton${n}` }), claims: [] },
    ]);
    const controller = createController({ ...mapOf(all), ...inputMap(chordMap) }, { states });
    for (const name of Object.keys(states)) controller.enter(name);
    for (const { name } of all) controller.on(name, 'press', onPress);
    return () => controller.update(FRAME_MS);
  };
  return setUpKeys({ actions }, { listen });
}
