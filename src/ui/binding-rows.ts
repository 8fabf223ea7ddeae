import type { ControlsSnapshot } from '../controls/controls-types.js';
import type { ControlRow, Slot } from '../core/rebinding/slots.js';
import { element } from './element.js';
import { labelOf, promptElement } from './icons.js';
import { button, type MenuContext } from './menu-context.js';
import { askForBinding } from './rebinding-dialogs.js';

function slotElement(
  menu: MenuContext,
  snapshot: ControlsSnapshot,
  row: ControlRow,
  slot: Slot,
  position: number,
): HTMLElement {
  const { say, controls } = menu;
  const { binding } = slot;
  const key = `${row.action} ${row.part} ${slot.column} ${position}`;
  const values = {
    name: menu.nameOf(row),
    column: say(slot.column),
    control: binding ? labelOf(snapshot.promptOf(binding), menu.words) : '',
  };
  const rebind = (): void => askForBinding(menu, slot);
  if (!binding)
    return button('+', rebind, { className: 'mp-add', ariaLabel: say('add', values) }, key);
  const icons = promptElement(snapshot.promptOf(binding), menu.words);
  if (!slot.want) return icons;

  const rivals = row.isChanged
    ? controls
        .conflicts(slot, binding)
        .flatMap((conflict) => (conflict.kind === 'shared' ? menu.nameOf(conflict.slot) : []))
    : [];
  const clash = rivals.length > 0 && {
    className: 'mp-clash',
    title: say('shared', { others: rivals.join(say('and')) }),
  };
  const clear = (): void => {
    controls.rebind(slot, undefined);
    menu.announce(say('cleared', values), controls.getSnapshot().saving);
  };
  return element(
    'span',
    { className: 'mp-slot' },
    button(icons, rebind, { ariaLabel: say('change', values), ...clash }, key),
    button('×', clear, { ariaLabel: say('clear', values) }, `${key} clear`),
  );
}

function resetButton(menu: MenuContext, action: string): HTMLElement {
  const name = menu.nameOf({ action });
  const reset = (): void => {
    menu.controls.reset(action);
    menu.announce(menu.say('wasReset', { name }), menu.controls.getSnapshot().saving);
  };
  const label = menu.say('reset', { name });
  return button(
    '↺',
    reset,
    { className: 'mp-reset', ariaLabel: label, title: label },
    `${action} undefined reset`,
  );
}

/** The table of bindings: a row for each action and direction, and a column for each kind of device. */
export function bindingRows(
  menu: MenuContext,
  snapshot: ControlsSnapshot,
  rows: readonly ControlRow[],
): HTMLElement {
  const columns = (['keyboard', 'pad', 'touch'] as const).filter((column) =>
    rows.some((row) => row[column].length > 0),
  );
  const lines = rows.map((row) => {
    const name = menu.nameOf(row);
    const cells = columns.map((column) =>
      element(
        'div',
        { className: 'mp-cell' },
        ...row[column].map((slot, position) => slotElement(menu, snapshot, row, slot, position)),
      ),
    );
    const hasOptions = Object.keys(snapshot.options[row.action] ?? {}).length > 0;
    const reset = !row.part && (row.isChanged || hasOptions) ? [resetButton(menu, row.action)] : [];
    return element(
      'div',
      { className: `mp-row${row.part ? ' mp-part' : ''}`, role: 'group', ariaLabel: name },
      element('span', {}, name),
      ...cells,
      ...reset,
    );
  });
  const titles = ['', ...columns.map((column) => menu.say(column))].map((title) =>
    element('span', {}, title),
  );
  const table = element(
    'div',
    {},
    element('div', { className: 'mp-row mp-head', ariaHidden: 'true' }, ...titles),
    ...lines,
  );
  table.style.setProperty('--mp-columns', String(columns.length));
  return table;
}
