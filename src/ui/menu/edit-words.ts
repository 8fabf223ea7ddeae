// An edit's effects and refusals, in the menu's words.

import type { EditEffect, EditRefusal } from '../../controls/edit-types.js';
import type { MenuContext } from './menu-context.js';

const keeperOf = ({ say }: MenuContext, player: number | undefined): string =>
  player ? say('player', { number: player }) : say('anotherPlayer');

const actionOrGame = ({ say, nameOf }: MenuContext, action: string | undefined): string =>
  action === undefined ? say('theGame') : nameOf({ action });

function effectWords(menu: MenuContext, effect: EditEffect): string {
  const { say, nameOf, labelOf } = menu;
  if (effect.kind === 'unbound') return say('unbound', { name: nameOf(effect) });
  if (effect.kind === 'taken') {
    const control = labelOf(effect.gained ?? effect.lost);
    return say(effect.gained ? 'gets' : 'loses', { name: nameOf(effect), control });
  }
  const control = labelOf(effect.binding);
  switch (effect.kind) {
    case 'shared':
      return say('doesBoth', { control, others: effect.rows.map(nameOf).join(say('and')) });
    case 'shortcut':
      return say('makesShortcut', { control });
    case 'kept':
      return say('keepsKeys', {
        name: nameOf(effect),
        control,
        others: keeperOf(menu, effect.player),
      });
    default:
      return say(effect.kind, { control, others: actionOrGame(menu, effect.action) });
  }
}

export const effectsWords = (menu: MenuContext, effects: readonly EditEffect[]): string =>
  [...new Set(effects.map((effect) => effectWords(menu, effect)))].join(' ');

/** `unsuited` is what to say of a control of the wrong kind. */
export function refusalWords(menu: MenuContext, refusal: EditRefusal, unsuited = ''): string {
  const { say, nameOf, labelOf } = menu;
  if (refusal.kind === 'unsuited') return unsuited;
  if (refusal.kind === 'required') return say('required', { name: nameOf(refusal) });
  const control = labelOf(refusal.binding);
  if (refusal.kind === 'shortcut') return say('isShortcut', { control });
  const others =
    refusal.kind === 'player' ? keeperOf(menu, refusal.player) : actionOrGame(menu, refusal.action);
  return say('reserved', { control, others });
}
