import { draw } from './game/draw.js';
import { ended$, run } from './game/runs.js';
import { RUN_TICKS, type World } from './game/world.js';
import { controller } from './input/controller.js';
import { FPS } from './input/maps.js';
import { isConsoleOpen, toggleConsole } from './menus/console.js';
import { showPause, showTitle } from './menus/main-menu.js';
import { isMenuOpen, leaveScreen, showMenu } from './menus/menu.js';
import { watched } from './menus/replay.js';
import { button, byId, canvas, paragraph } from './page.js';

function showScores({ marbles, tick }: World, ghost: World | undefined): void {
  const texts = {
    score: `${marbles[0].score}`,
    guest: marbles[1] ? `${marbles[1].score}` : '',
    ghost: ghost ? `${ghost.marbles[0].score}` : '',
    time: ((RUN_TICKS - tick) / FPS).toFixed(1),
  };
  for (const [id, text] of Object.entries(texts)) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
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
byId('pause').onclick = showPause;
addEventListener('blur', () => isMenuOpen() || showPause());
ended$.subscribe(() => {
  if (isConsoleOpen()) toggleConsole();
  showTitle();
});

// The tape is left unfinished, as after any crash, and the next visit offers it.
addEventListener('error', ({ message }) => {
  loop.unsubscribe();
  showMenu(
    { title: 'The game crashed' },
    paragraph(message, 'bad'),
    paragraph('The tape has everything up to the crash.'),
    button('Reload', () => location.reload(), 'primary'),
  );
});

showTitle();
