import { findConflicts, rebind, type Binding, type Conflict, type InputMap } from 'marblepad';
import { controller } from '../input/controller.js';
import { gameMap, GUEST_JOINS, GUEST_KEYS } from '../input/maps.js';
import { kindOf, map$, nameOf } from '../input/prompts.js';
import { button, element, paragraph } from '../page.js';
import { showMenu } from './menu.js';

interface Slot {
  readonly label: string;
  readonly action: string;
  readonly binding: Binding;
}

function slotsOf(map: InputMap): Slot[] {
  return ['move', 'dash', 'brake'].flatMap((action) =>
    (['keyboard', 'pad'] as const).flatMap((kind): Slot[] => {
      const binding = map[action].find((candidate) => kindOf(candidate) === kind);
      if (!binding) return [];
      if (typeof binding === 'string' || binding.type !== 'vector') {
        return [{ label: `${action}, ${kind}`, action, binding }];
      }
      return (['up', 'left', 'down', 'right'] as const).map((label) => ({
        label,
        action,
        binding: binding[label],
      }));
    }),
  );
}

function setMap(map: InputMap, overwrite = false): void {
  controller.setMap('game', map, { overwrite });
  map$.next(map);
}

function conflictsOf({ action }: Slot, binding: Binding): Conflict[] {
  const { game, master } = controller.states;
  const guest = { map: {}, claims: [...GUEST_KEYS, ...GUEST_JOINS] } as const;
  return findConflicts({ game, master, guest }, 'game', action, binding);
}

function assign(slot: Slot, binding: Binding, done: (news: string) => void): void {
  const name = nameOf(binding);
  const apply = (conflict: 'swap' | 'allow'): void => {
    setMap(rebind(map$.value, slot.action, slot.binding, binding, { conflict }));
    done(`Saved: ${slot.label} is ${name}.`);
  };
  const conflicts = conflictsOf(slot, binding);
  const blocker = conflicts.find(({ kind }) => kind !== 'shared');
  if (blocker)
    return done(`${name} is kept for ${blocker.action ? `the ${blocker.action}` : 'player 2'}.`);
  if (conflicts.length === 0) return apply('swap');
  const cancel = (): void => done('Nothing was changed.');
  showMenu(
    { title: 'Already in use', back: cancel },
    paragraph(`${name} is bound to ${conflicts.map(({ action }) => action).join(' and ')}.`),
    button('Swap them', () => apply('swap'), 'primary'),
    button('Use it for both', () => apply('allow')),
    button('Cancel', cancel),
  );
}

function askFor(slot: Slot, done: (news: string) => void): void {
  const kind = kindOf(slot.binding);
  const want =
    typeof slot.binding !== 'string' && slot.binding.type === 'stick' ? 'stick' : 'button';
  const request =
    want === 'stick' ? 'Move a stick' : kind === 'pad' ? 'Press a button' : 'Press a key';
  const screen = showMenu(
    { title: `${request}…` },
    paragraph(`For ${slot.label}. Esc or 6 seconds of waiting cancels.`),
    button('Cancel', () => done('Nothing was changed.')),
  );
  const capture$ = controller.capture({
    want,
    devices: [kind],
    chords: 'none',
    cancel: ['Escape'],
    timeout: 6000,
  });
  screen.add(
    capture$.subscribe((capture) =>
      capture.outcome === 'captured'
        ? assign(slot, capture.binding, done)
        : done('Nothing was changed.'),
    ),
  );
}

export function showControls(
  back: () => void,
  news = 'Choose a control to change it.',
  chosen = '',
): void {
  const rows = slotsOf(map$.value).map((slot) => {
    const done = (result: string): void => showControls(back, result, slot.label);
    const row = button(
      slot.label,
      () => askFor(slot, done),
      slot.label === chosen ? 'row chosen' : 'row',
    );
    row.append(' ', element('kbd', {}, nameOf(slot.binding)));
    return row;
  });
  const reset = (): void => {
    setMap(gameMap, true);
    showControls(back, 'The defaults are back.');
  };
  showMenu(
    { title: 'Controls', back, className: 'dense' },
    paragraph(news),
    ...rows,
    element('div', { className: 'buttons' }, button('Reset', reset), button('Back', back)),
  );
}
