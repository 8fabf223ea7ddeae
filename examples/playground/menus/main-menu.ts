import { orThrow, type TapeInfo } from 'marblepad';
import { timer } from 'rxjs';
import { outcomeOf } from '../game/outcome.js';
import { endRun, library, run, startRun } from '../game/runs.js';
import { controller } from '../input/controller.js';
import { button, paragraph } from '../page.js';
import { toggleConsole, toggleInspector } from './console.js';
import { showControls } from './controls.js';
import { closeMenu, showMenu } from './menu.js';
import { seatSomeone, showPlayers } from './players.js';
import { showTapes, watchStoredTape } from './tapes.js';

/** Long enough for a player to notice that the run is over, and to stop dashing. */
const RESULT_MS = 800;

function play(): void {
  seatSomeone();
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
  const ghost = run.ghost?.replay.state.marbles.at(0);
  return [...scores, ...(ghost ? [`The ghost had ${ghost.score}.`] : [])].join(' ');
}

/** The screen before the first run and after each one. */
export function showTitle(isTimeUp = false): void {
  const { tape } = run;
  const back = (): void => showTitle();
  const watchLast = async (): Promise<void> => {
    await tape?.flush();
    if (tape) await watchStoredTape(tape.id, back);
  };
  const buttons = [
    button(tape ? 'Play again' : 'Play', play, 'primary'),
    ...(tape ? [button('Watch the replay', watchLast)] : []),
    button('Tapes', () => showTapes(back)),
    ...settings(back),
  ];
  const setDisabled = (isDisabled: boolean): void =>
    buttons.forEach((each) => (each.disabled = isDisabled));
  setDisabled(isTimeUp);
  const screen = showMenu(
    { title: tape ? 'Run over' : 'Gem Run' },
    paragraph(
      tape
        ? resultOf()
        : 'Collect gems for 45 seconds, alone or with up to three friends. Every run is recorded.',
    ),
    ...buttons,
  );
  screen.add(timer(RESULT_MS, controller.clock).subscribe(() => setDisabled(false)));
  if (!tape) void offerBrokenRun(buttons[0], back);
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
