import { type Binding, type BindingPart, controlOf } from '../bindings/bindings.js';
import { type PadFamily, padFamilyOf } from '../hardware/pad-model.js';
import { columnOf } from '../rebinding/binding-kind.js';
import { deviceKindOf, stickAxisOf } from './control-kind.js';
import { displayName, type DisplayNameOptions, partsInReadingOrder } from './display-name.js';

/** One key, button or direction of a prompt. */
export interface PromptPart {
  readonly label: string;
  /** A name that no release changes, for your own pictures: `key-w`, `mouse-left`, `xbox-south`, `nintendo-left-stick-up`. */
  readonly icon: string;
}

/** What to show for a binding. Of several parts, `icon` has all the names, with spaces between. */
export interface Prompt extends PromptPart {
  readonly binding: Binding;
  readonly family: PadFamily | 'keyboard' | 'touch';
  readonly parts: readonly PromptPart[];
}

function iconOf(part: BindingPart, pad: PadFamily): string {
  const control = controlOf(part);
  const kind = deviceKindOf(control);
  const onStick = stickAxisOf(control);
  const sides = onStick
    ? { x: ['Left', 'Right'], y: ['Up', 'Down'] }[onStick.axis]
    : ['Negative', 'Positive'];
  const side =
    typeof part === 'string'
      ? onStick?.axis.toUpperCase()
      : sides[Number(part.side === 'positive')];
  const name = ((onStick?.stick ?? control) + (side ?? ''))
    .replace(/^Pad(?=(Up|Down|Left|Right)$)/, 'Dpad')
    .replace(/^(Key|Digit|Pad|Mouse|Touch)(?=[A-Z\d])/, '')
    .replace(/[a-z\d](?=[A-Z])/g, '$&-')
    .toLowerCase();
  return `${{ pad, keyboard: 'key', mouse: 'mouse', touch: 'touch' }[kind]}-${name}`;
}

/** A binding's label, its family of device and the names of its icons. */
export function promptOf(binding: Binding, options: DisplayNameOptions = {}): Prompt {
  const [pad, column] = [options.family ?? padFamilyOf(options.pad), columnOf(binding)];
  const parts = partsInReadingOrder(binding).map((part) => ({
    label: displayName(part, options),
    icon: iconOf(part, pad),
  }));
  return {
    binding,
    label: displayName(binding, options),
    family: column === 'pad' ? pad : column,
    icon: parts.map(({ icon }) => icon).join(' '),
    parts,
  };
}
