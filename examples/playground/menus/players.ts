// The join screen: a card for each seat, with that player's own controls.
import { playerControls } from 'marblepad';
import { promptElement } from 'marblepad/ui';
import { PLAYER_COLOURS } from '../game/draw.js';
import { anyone, controller } from '../input/controller.js';
import { JOINS } from '../input/maps.js';
import { promptsFor } from '../input/prompts.js';
import { button, element, paragraph } from '../page.js';
import { showMenu } from './menu.js';

const seats = PLAYER_COLOURS.map((_, index) => ({
  player: controller.player(index + 1),
  controls: playerControls(controller, { player: index + 1 }),
}));

function cardOf({ player, controls }: (typeof seats)[number]): HTMLElement {
  const name = `Player ${player.number}`;
  const free = button(player.isLost ? 'Free the seat' : 'Leave', () => player.remove());
  const content = player.isLost
    ? [paragraph('The pad is gone. Plug it in, or join with another device.', 'bad')]
    : promptsFor(controls.getSnapshot(), ['move', 'dash', 'brake']);
  const card = element(
    'section',
    { className: 'seat', ariaLabel: name },
    element('h3', {}, name),
    ...(player.device ? [...content, free] : [paragraph('Free')]),
  );
  card.style.setProperty('--colour', player.device ? PLAYER_COLOURS[player.number - 1] : '');
  return card;
}

export function showPlayers(back: () => void): void {
  const [cards, invitation] = [element('div', { className: 'seats' }), paragraph('')];
  const done = button('Done', back, 'primary');
  const screen = showMenu({ title: 'Players', back, className: 'wide' }, invitation, cards, done);
  const show = (): void => {
    const joins = JOINS.slice(0, -1).flatMap((control) => [
      promptElement(anyone.getSnapshot().promptOf(control)),
      ' ',
    ]);
    const hadFocus = cards.contains(document.activeElement);
    invitation.replaceChildren('To join, press one of ', ...joins);
    cards.replaceChildren(...seats.map(cardOf));
    if (hadFocus) done.focus();
  };
  show();
  screen.add(controller.player$.subscribe(show));
  controller.setJoining(true);
}

/** Whoever starts a run with nobody seated plays it. */
export function seatSomeone(): void {
  if (controller.players.length === 0) controller.join(anyone.getSnapshot().device.device);
}
