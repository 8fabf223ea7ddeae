// The controls that left and right change, in place of moving the focus.

import { isTextField } from '../../devices/page-controls.js';

const isStepped = (control: Element): control is HTMLInputElement =>
  control instanceof HTMLInputElement && /^(range|number)$/.test(control.type);

/** A script's own slider, which listens for keys. */
const isCustom = ({ role }: Element): boolean => role === 'slider' || role === 'spinbutton';

export const isAdjustable = (control: Element): boolean =>
  control instanceof HTMLSelectElement || isStepped(control) || isCustom(control);

/** Whether left and right may stay in the control, as they do for a caret. */
export const keepsSideways = (control: HTMLElement): boolean =>
  isAdjustable(control) || isTextField(control);

function stepList(list: HTMLSelectElement, by: 1 | -1, wraps: boolean): void {
  const usable = [...list.options].filter((option) => !option.disabled || option.selected);
  const at = usable.findIndex(({ selected }) => selected) + by;
  const next = usable[wraps ? at % usable.length : at] as HTMLOptionElement | undefined;
  if (next) next.selected = true;
}

function stepNumber(input: HTMLInputElement, by: 1 | -1): void {
  if (input.readOnly) return;
  const { type, min, max, step, valueAsNumber } = input;
  const size = Number(step || 1) || 0;
  // However fine a slider is, a held direction crosses it in a few seconds.
  const hundredth = type === 'range' ? (Number(max || 100) - Number(min)) / 100 : 0;
  if (size) return input.stepUp(by * Math.max(Math.round(hundredth / size), 1));
  const next = (valueAsNumber || 0) + by * (hundredth || 1);
  input.valueAsNumber = Math.min(Math.max(next, Number(min || -Infinity)), Number(max || Infinity));
}

/** Moves an adjustable control by one step, and dispatches the events that a user's change would. */
export function adjust(control: Element, by: 1 | -1, wraps = false): void {
  if (isCustom(control) && !isStepped(control)) {
    const [back, on] = control.role === 'slider' ? ['Left', 'Right'] : ['Down', 'Up'];
    const key = `Arrow${by > 0 ? on : back}`;
    control.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true }));
    return;
  }
  const field = control as HTMLInputElement | HTMLSelectElement;
  const before = field.value;
  if (field instanceof HTMLSelectElement) stepList(field, by, wraps);
  else stepNumber(field, by);
  if (field.value === before) return;
  for (const type of ['input', 'change'])
    field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}
