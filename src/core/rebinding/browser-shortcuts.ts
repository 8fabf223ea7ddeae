import { chord } from '../bindings/binding-builders.js';
import { heardBy, type Binding, type ChordBinding } from '../bindings/bindings.js';
import type { InputMapLike } from '../bindings/input-map.js';
import { isRealChord } from '../bindings/overlap.js';
import { modifierOf } from '../controls/control-kind.js';
import type { Control, Modifier } from '../controls/controls.js';
import { mapOfClaims } from '../layers/claim-set.js';

/** Keys that the browser or the system acts on whatever the page does. */
export interface BrowserShortcut {
  readonly binding: ChordBinding;
  readonly effect: 'closes' | 'opens' | 'switches';
}

const SHORTCUTS: readonly [BrowserShortcut['effect'], Modifier[], Control[]][] = [
  ['closes', ['Control', 'Meta'], ['KeyW', 'KeyQ']],
  ['closes', ['Control', 'Alt'], ['F4']],
  ['opens', ['Control', 'Meta'], ['KeyT', 'KeyN']],
  ['switches', ['Control'], ['PageUp', 'PageDown']],
  ['switches', ['Control', 'Alt', 'Meta'], ['Tab']],
];

/**
 * The shortcuts that no page can prevent, and that a player would press by using this binding. Given
 * a map, it also finds those that two actions make together: crouching on Control while walking on W.
 */
export function browserShortcuts(given: Binding | InputMapLike): BrowserShortcut[] {
  const bindings = mapOfClaims([given]).claimed;
  const alone = bindings.filter((binding) => !isRealChord(binding));
  const groups = [alone, ...bindings.filter(isRealChord).map((binding) => [binding])];
  const presses = (modifier: Modifier, key: Control): boolean =>
    groups.some((group) => {
      const controls = group.flatMap(heardBy);
      return controls.includes(key) && controls.some((control) => modifierOf(control) === modifier);
    });
  return SHORTCUTS.flatMap(([effect, modifiers, keys]) =>
    modifiers.flatMap((modifier) =>
      keys
        .filter((key) => presses(modifier, key))
        .map((key) => ({ binding: chord(modifier, key), effect })),
    ),
  );
}
