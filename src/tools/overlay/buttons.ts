import { element } from '../../ui/element.js';

/** The overlay's events are stopped before the game can hear them, so its buttons cannot have listeners. */
export const actions = new WeakMap<EventTarget, () => unknown>();

export function button(label: string, action: () => unknown, className = ''): HTMLButtonElement {
  const made = element('button', { type: 'button', className }, label);
  actions.set(made, action);
  return made;
}

export const row = (...children: HTMLElement[]): HTMLElement =>
  element('div', { className: 'row' }, ...children);

/** `1:02` */
export const minutes = (ms: number): string =>
  `${Math.floor(ms / 60_000)}:${String(Math.floor(ms / 1000) % 60).padStart(2, '0')}`;
