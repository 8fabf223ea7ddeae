import { rivalsOf, unboundRows } from '../../controls/edit-effects.js';
import type { ControlRow, Slot } from '../../core/rebinding/slots.js';
import { element } from '../element.js';
import type { MenuContext } from './menu-context.js';
import { askForBinding, commandsOf } from './rebinding-dialogs.js';
import { button, keyed, row } from './widgets.js';

/** The actions whose directions the player has asked to see. */
export interface Unfolded {
  has(action: string): boolean;
  add(action: string): void;
}

function slotElement(
  menu: MenuContext,
  slot: Slot,
  position: number,
  isMissed: boolean,
): HTMLElement {
  const { say, nameOf, state } = menu;
  const { binding, action, part } = slot;
  if (binding && !slot.want)
    return element('span', { className: 'mp-fixed' }, menu.iconsOf(binding));
  const control = binding ? menu.labelOf(binding) : '';
  const rivals = rivalsOf(state.map, state.defaults, slot).map(nameOf);
  const title = rivals.length > 0 ? say('shared', { others: rivals.join(say('and')) }) : '';
  const made = button(binding ? menu.iconsOf(binding) : '—', () => askForBinding(menu, slot), {
    className: `mp-slot${binding ? '' : ' mp-empty'}${title || isMissed ? ' mp-clash' : ''}`,
    ariaLabel: say(binding ? 'change' : 'add', {
      name: nameOf(slot),
      column: say(slot.column),
      control,
    }),
    ariaDescription: `${say(position === 0 ? 'primary' : 'secondary')} ${title}`.trim(),
    ariaKeyShortcuts: binding ? 'Delete' : null,
  });
  if (title) made.title = title;
  return keyed(`${action} ${part} ${position}`, made, commandsOf(menu, slot));
}

/** Two slots, or more where the game has bound more. The empty one fills the line. */
function slotsShown(slots: readonly Slot[], perLine: number): readonly Slot[] {
  const last = slots.at(-1)!;
  if (last.binding || slots.length % perLine === 0) return slots;
  return slots.length > perLine ? slots.slice(0, -1) : [...slots, last];
}

/** The open tab's bindings: a row for each action and direction, with a primary and a secondary control. */
export function bindingRows(
  menu: MenuContext,
  rows: readonly ControlRow[],
  unfolded: Unfolded,
): HTMLElement {
  const { say, nameOf, column, state } = menu;
  const perLine = column === 'touch' ? 1 : 2;
  const own = rows.filter((each) => each[column].length > 0);
  const missed = unboundRows(state.defaults, state.map).filter((each) => each.column === column);
  const filled = own.filter((each) => each[column].some(({ binding }) => binding));
  const withDirections = new Set(filled.flatMap(({ action, part }) => (part ? action : [])));
  const withWhole = new Set(own.flatMap(({ action, part }) => (part ? [] : action)));
  // Four empty rows under every stick would bury the rest.
  const isFolded = (action: string): boolean =>
    withWhole.has(action) && !withDirections.has(action) && !unfolded.has(action);

  const lines = own.flatMap((each, index) => {
    const { action, part } = each;
    if (part && isFolded(action)) {
      if (own[index - 1].part) return [];
      const name = say('directions', { action: nameOf({ action }) });
      const ariaLabel = say('option', { name, option: say('show') });
      const unfold = button(say('show'), () => unfolded.add(action), {
        className: 'mp-wide mp-empty',
        ariaLabel,
      });
      return row(name, [keyed(`${action} ${part} 0`, unfold)]);
    }
    const isMissed = missed.some((lost) => lost.action === action && (lost.part ?? part) === part);
    const cells = slotsShown(each[column], perLine).map((slot, position) =>
      slotElement(menu, slot, position, isMissed && position === 0),
    );
    return Object.assign(row(nameOf(each), cells), { role: 'group', ariaLabel: nameOf(each) });
  });
  const titles = (['primary', 'secondary'] as const).map((word) => element('span', {}, say(word)));
  const head = Object.assign(row('', titles), { className: 'mp-row mp-head', ariaHidden: 'true' });
  const className = perLine === 1 ? 'mp-single' : '';
  return element('div', { className }, ...(perLine === 1 ? [] : [head]), ...lines);
}
