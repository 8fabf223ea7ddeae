import type { Control } from '../controls/controls.js';
import type { RawInput } from './events.js';

/** The control whose events carry a `tapedValue`, as JSON in their `id`. */
export const valueControl = (name: string): Control => `Game:${name}:Value` as Control;

export const valueInput = (name: string, json: string): RawInput => ({
  device: 'game',
  control: valueControl(name),
  value: 0,
  id: json,
});

export const isTapedValue = ({ device, control }: Partial<RawInput>): boolean =>
  device === 'game' && !!control?.endsWith(':Value');
