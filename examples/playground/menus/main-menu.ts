import { orThrow, type RawInput, type StoredTape, type TapeInfo } from 'marblepad';
import { seatWhoPressed } from 'marblepad/ui';
import { outcomeOf } from '../game/outcome.js';
import { endRun, library, run, startRun } from '../game/runs.js';
import { controller } from '../input/controller.js';
import { button, paragraph } from '../page.js';
import { toggleConsole, toggleInspector } from './console.js';
import { showControls } from './controls.js';
import { closeMenu, showMenu } from './menu.js';
import { showPlayers } from './players.js';
import { showTapes, watchStoredTape } from './tapes.js';

function play(): void {
  seatWhoPressed(controller);
  startRun();
  closeMenu();
}

const settings = (back: () => void): HTMLButtonElement[] => [
  button('Players', () => showPlayers(back)),
  button('Controls', () => showControls(back)),
  button('Input inspector', toggleInspector),
];

export function showPause(): void {
  const openConsole = (): void => {
    closeMenu();
    toggleConsole();
  };
  showMenu(
    { title: 'Paused', back: closeMenu },
    button('Resume', closeMenu, 'primary'),
    button('End the run', endRun),
    button('Console', openConsole),
    ...settings(showPause),
  );
}

function resultOf(): string {
  const { marbles } = run.world;
  const scores = marbles.map(
    ({ player, score }) =>
      `${marbles.length > 1 ? `Player ${player}` : 'You'} got ${score} ${score === 1 ? 'gem' : 'gems'}.`,
  );
  const ghosts = run.ghost?.replay.state.marbles.map(({ score }) => score) ?? [];
  const theirs = `The ${ghosts.length > 1 ? 'ghosts' : 'ghost'} had ${ghosts.join(' and ')}.`;
  return [...scores, ...(ghosts.length > 0 ? [theirs] : [])].join(' ');
}

/** The screen before the first run and after each one. */
export function showTitle({ guard = false } = {}): void {
  const { tape } = run;
  const back = (): void => showTitle();
  const start = button(tape ? 'Play again' : 'Play', play, 'primary');
  showMenu(
    { title: tape ? 'Run over' : 'Gem Run', guard },
    paragraph(
      tape
        ? resultOf()
        : 'Collect gems for 45 seconds, alone or with up to three friends. Every run is recorded.',
    ),
    start,
    ...(tape ? [watchButton(tape, back)] : []),
    button('Tapes', () => showTapes(back)),
    ...settings(back),
  );
  if (!tape) void offerBrokenRun(start, back);
}

/** It goes again if the tape is not there, as when it has been deleted. */
function watchButton(tape: StoredTape<RawInput>, back: () => void): HTMLElement {
  const stored = tape.flush().then(() => library.list().catch(() => []));
  const watch = button('Watch the replay', () => stored.then(() => watchStoredTape(tape.id, back)));
  void stored.then((all) => all.some(({ id }) => id === tape.id) || watch.remove());
  return watch;
}

/** A crash of the game ends its tape. One of the browser leaves the tape unfinished. */
async function brokeOff({ id, isFinished }: TapeInfo): Promise<boolean> {
  if (!isFinished) return !(await library.isRecording(id));
  return !!outcomeOf(orThrow(await library.load(id))).crash;
}

async function offerBrokenRun(after: HTMLElement, back: () => void): Promise<void> {
  const [last] = await library.list().catch(() => []);
  if (!last || !(await brokeOff(last).catch(() => false))) return;
  after.after(
    button(
      'The last run broke off. Watch its tape',
      () => watchStoredTape(last.id, back),
      'warning',
    ),
  );
}
