// The page: devices, the menu, the tape and the loop. There is no controller.
import { bind, bindingsStore, driveClock, GameClock, memoryTape, ofPhase } from 'marblepad';
import {
  pipeHost,
  playerControls,
  record,
  threshold,
  verifyReplay,
  type InputMapLike,
} from 'marblepad';
import { controlsMenu, promptElement, showPrompt } from 'marblepad/ui';
import { BehaviorSubject, merge } from 'rxjs';
import { draw } from './draw.js';
import * as game from './game.js';
import { input, isMenuOpen, map, playerMaps, seating } from './input.js';

const MOVE_NAMES = { jab: 'Jab', fireball: 'Fireball', sonicBoom: 'Sonic boom' };
const master = { menu: ['Escape', 'PadStart'] } satisfies InputMapLike;

const pen = document.querySelector('canvas')!.getContext('2d')!;
const cards = [...document.querySelectorAll('.fighter')];
const byId = (id: string): HTMLElement => document.getElementById(id)!;

const clock = new GameClock();
const host = pipeHost(map, {
  clock,
  master,
  players: seating,
  game: 'marblepad-fighting',
  store: bindingsStore,
});
const isOpen$ = new BehaviorSubject(false);
const tape = memoryTape({ fps: 60 });
let [world, tick] = [game.start(), 0];

const raw$ = merge(
  ...playerMaps.map(({ send }, index) => send(host.mapOf({ player: index + 1 }))),
  isMenuOpen.send(isOpen$),
  host.raw$,
);
input(raw$.pipe(record(tape, clock)), clock).subscribe((state) => {
  host.setSeats(state.seats);
  world = game.step(world, state);
  if (++tick % 30 === 0) tape.checksum(tick, world);
  show(state.players);
});
driveClock(clock);

function show(players: readonly number[]): void {
  draw(pen, world);
  world.fighters.forEach(({ health, lastMove }, index) => {
    const card = cards[index];
    const news = health === 0 ? 'Knocked out' : lastMove ? MOVE_NAMES[lastMove] : 'Ready';
    card.classList.toggle('seated', players.includes(index + 1));
    card.querySelector('progress')!.value = health;
    card.querySelector('.news')!.textContent = news;
  });
}

cards.forEach((card, index) => {
  for (const action of ['move', 'punch', 'guard'] as const)
    showPrompt(card.querySelector(`.${action}`)!, host, action, { player: index + 1 });
});

// The keys that join follow the players' bindings.
const anyone = playerControls(host);
function showInvitation(): void {
  const { joinControls, promptOf } = anyone.getSnapshot();
  for (const line of document.querySelectorAll('.join'))
    line.replaceChildren(
      'Join with ',
      ...joinControls.flatMap((control) => [promptElement(promptOf(control)), ' ']),
    );
}
anyone.subscribe(showInvitation);
showInvitation();

function openMenu(): void {
  if (isOpen$.value) return;
  isOpen$.next(true);
  const menu = controlsMenu(byId('menu'), host, { onClose: (): void => menu.unsubscribe() });
  menu.add(() => isOpen$.next(false));
}
byId('controls').onclick = openMenu;
host.raw$.pipe(bind(master), threshold(), ofPhase('press')).subscribe(openMenu);

byId('verify').onclick = () => {
  byId('verdict').textContent =
    tick < 30 ? 'Play a little first.' : verifyReplay(tape.recording(), { ...game, input }).message;
};
