import { turnedAway } from 'marblepad';
import { draw, PLAYER_COLOURS } from './game/draw.js';
import { ended$, run } from './game/runs.js';
import { isOver, RUN_TICKS, type World } from './game/world.js';
import { controller } from './input/controller.js';
import { FPS } from './input/maps.js';
import './input/prompts.js';
import { isConsoleOpen, toggleConsole } from './menus/console.js';
import { showPause, showTitle } from './menus/main-menu.js';
import { isMenuOpen, leaveScreen, showMenu } from './menus/menu.js';
import { showPlayers } from './menus/players.js';
import { watched } from './menus/replay.js';
import { button, byId, canvas, element, paragraph, showMessage } from './page.js';

const scores = PLAYER_COLOURS.map((colour, index) => {
  const score = element('span', { id: `score-${index + 1}` });
  score.dataset.label = `P${index + 1}`;
  score.style.color = colour;
  return score;
});
byId('ghost').before(...scores);

function setText(node: HTMLElement, text: string | number = ''): void {
  if (node.textContent !== `${text}`) node.textContent = `${text}`;
}

function showScores({ marbles, tick }: World, ghost: World | undefined): void {
  scores.forEach((node, index) =>
    setText(node, marbles.find(({ player }) => player === index + 1)?.score),
  );
  setText(byId('ghost'), ghost?.marbles.map(({ score }) => score).join('–'));
  setText(byId('time'), ((RUN_TICKS - tick) / FPS).toFixed(1));
}

const loop = controller.run(() => {
  const world = watched?.state ?? run.world;
  const ghost = watched ? undefined : run.ghost?.replay.state;
  const pixels = Math.round(canvas.clientWidth * devicePixelRatio);
  if (canvas.width !== pixels) canvas.width = canvas.height = pixels;
  draw(canvas, world, ghost);
  showScores(world, ghost);
});

controller.on('menu', 'press', () => {
  if (isMenuOpen()) leaveScreen();
  else if (isConsoleOpen()) toggleConsole();
  else showPause();
});
controller.on('console', 'press', () => isMenuOpen() || toggleConsole());

const pause = (): void => void (isMenuOpen() || showPause());
// A second finger makes no click, and a screen reader makes nothing else.
byId('pause').onpointerup = byId('pause').onclick = pause;
addEventListener('blur', pause);

const NEWS = { joined: 'joined', reclaimed: 'is back', lost: 'lost the pad', left: 'left' };
controller.player$.subscribe(({ type, player }) => {
  if (isMenuOpen()) return;
  showMessage(`Player ${player} ${NEWS[type]}.`);
  if (type === 'lost') showPlayers(showPause, { guard: true });
});
turnedAway(controller).subscribe(() => showMessage('The game is full.'));

ended$.subscribe(() => {
  if (isConsoleOpen()) toggleConsole();
  showTitle({ guard: isOver(run.world) });
});

// The tape has ended at the crash, and the next visit offers it.
addEventListener('error', ({ message }) => {
  loop.unsubscribe();
  const fate = paragraph('Saving the tape…');
  showMenu(
    { title: 'The game crashed' },
    paragraph(message, 'bad'),
    fate,
    button('Reload', () => location.reload(), 'primary'),
  );
  void Promise.resolve(run.tape?.flush()).then(() => {
    fate.textContent = !run.tape
      ? 'No run was being recorded.'
      : run.tapeError
        ? `The tape is missing some or all of the run. ${run.tapeError.message}`
        : 'The tape has everything up to the crash.';
  });
});

showTitle();
