// The small pieces that the menu's parts are made of.

import type { SaveStatus } from '../../controls/controls-types.js';
import type { Result } from '../../core/support/result.js';
import { element } from '../element.js';
import type { MenuContext } from './menu-context.js';

/** What the legend offers while a control has the focus. */
export interface Commands {
  /** What the confirm button does, or `'toAdjust'` for left and right. Default: `'toSelect'`. */
  readonly verb?: 'toChange' | 'toAdjust';
  readonly clear?: () => void;
  readonly reset?: () => void;
}

export const commands = new WeakMap<Element, Commands>();

/** `key` lets the focus find the control again once the menu has been redrawn. */
export function keyed<Control extends HTMLElement>(
  key: string,
  control: Control,
  own: Commands = {},
): Control {
  control.dataset.key = key;
  commands.set(control, own);
  return control;
}

export const button = (
  label: Node | string,
  onclick: () => void,
  fields: Partial<HTMLButtonElement> = {},
): HTMLButtonElement =>
  element('button', { type: 'button', onclick: () => onclick(), ...fields }, label);

export const buttons = (...all: Node[]): HTMLElement =>
  element('div', { className: 'mp-buttons' }, ...all);

export const hint = (text: string): HTMLElement => element('p', { className: 'mp-hint' }, text);

export const warning = (text: string): HTMLElement =>
  element('p', { className: 'mp-warning', role: 'alert' }, text);

export const cancelButton = ({ say, announce }: MenuContext): HTMLElement =>
  button(say('cancel'), () => announce(say('unchanged')));

/** A name, and its controls in the columns that every row shares. */
export const row = (
  name: string,
  cells: readonly Node[],
  tag: 'div' | 'label' = 'div',
): HTMLElement =>
  element(
    tag,
    { className: 'mp-row' },
    element('span', { className: 'mp-name' }, name),
    element('span', { className: 'mp-cells' }, ...cells),
  );

export const section = (title: string, rows: readonly Node[]): HTMLElement[] =>
  rows.length > 0 ? [element('div', {}, element('h3', {}, title), ...rows)] : [];

export const savingOf = (result: Result<void>): SaveStatus =>
  result._tag === 'Right' ? 'saved' : 'failed';
