// The join screen: a card for each seat, with that player's own controls.
import { playerControls, turnedAway } from 'marblepad';
import { promptElement, seatWhoPressed, whoPressed } from 'marblepad/ui';
import { PLAYER_COLOURS } from '../game/draw.js';
import { endRun, run } from '../game/runs.js';
import { anyone, controller } from '../input/controller.js';
import { promptsFor } from '../input/prompts.js';
import { button, element, paragraph } from '../page.js';
import { showMenu } from './menu.js';

const FULL = 'The game is full.';

const seats = PLAYER_COLOURS.map((_, index) => ({
  player: controller.player(index + 1),
  controls: playerControls(controller, { player: index + 1 }),
}));
type Seat = (typeof seats)[number];

const news = element('p', { role: 'status' });

/** In a run a score goes with its seat, so nobody moves. */
function sitAt({ player }: Seat): void {
  const own = whoPressed(controller).player;
  if (own && run.isOn) news.textContent = `You are player ${own} until the run is over.`;
  else if (!seatWhoPressed(controller, { at: player.number })) news.textContent = FULL;
}

/** A pad can give up its own seat or a lost one, and no other. */
function leave({ player }: Seat): void {
  const { device, player: own } = whoPressed(controller);
  if (player.isLost || own === player.number || !device.startsWith('pad')) player.remove();
  else news.textContent = `Only player ${player.number} can give up that seat.`;
}

function contentOf({ player, controls }: Seat): Node[] {
  if (!player.device) return [paragraph('Free')];
  if (player.isLost)
    return [paragraph('The pad is gone. Plug it in, or join with another device.', 'bad')];
  if (player.device.device === 'touch') return [paragraph('The touch screen')];
  return promptsFor(controls.getSnapshot(), ['move', 'dash', 'brake']);
}

function cardOf(seat: Seat): HTMLElement {
  const { player } = seat;
  const name = `Player ${player.number}`;
  const canSit = !player.device || player.isLost || !run.isOn;
  const choices = [
    ...(canSit
      ? [button(player.device && !player.isLost ? 'Swap' : 'Sit here', () => sitAt(seat))]
      : []),
    ...(player.device
      ? [button(player.isLost ? 'Free the seat' : 'Leave', () => leave(seat))]
      : []),
  ];
  const card = element(
    'section',
    { className: 'seat', ariaLabel: name },
    element('h3', {}, name),
    ...contentOf(seat),
    element('div', { className: 'buttons' }, ...choices),
  );
  card.style.setProperty('--colour', player.device ? PLAYER_COLOURS[player.number - 1] : '');
  return card;
}

function invitation(): (Node | string)[] {
  const { joinControls, promptOf } = anyone.getSnapshot();
  // The menu covers the touch controls, so a finger joins by "Sit here".
  const prompts = joinControls.map(promptOf).filter(({ family }) => family !== 'touch');
  if (prompts.length === 0) return ['Every seat is taken.'];
  return [
    'To join, press ',
    ...prompts.flatMap((each) => [promptElement(each), ' ']),
    'or choose a seat.',
  ];
}

export function showPlayers(back: () => void, { guard = false } = {}): void {
  const cards = element('div', { className: 'seats' });
  const leaveScreen = (): void => (run.isOn && controller.players.length === 0 ? endRun() : back());
  const done = button('Done', leaveScreen, 'primary chosen');
  const screen = showMenu(
    { title: 'Players', back: leaveScreen, className: 'players', guard },
    news,
    cards,
    done,
  );
  const show = (): void => {
    const hadFocus = cards.contains(document.activeElement);
    news.replaceChildren(...invitation());
    cards.replaceChildren(...seats.map(cardOf));
    if (hadFocus) done.focus();
  };
  show();
  screen.add(controller.player$.subscribe(show));
  screen.add(turnedAway(controller).subscribe(() => (news.textContent = FULL)));
  controller.setJoining(true);
}
