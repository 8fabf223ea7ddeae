import { endRun, library, run, startRun } from '../game/runs.js';
import { guest } from '../input/controller.js';
import { button, paragraph } from '../page.js';
import { showCalibration } from './calibration.js';
import { toggleConsole, toggleInspector } from './console.js';
import { showControls } from './controls.js';
import { closeMenu, showMenu } from './menu.js';
import { showTapes, watchStoredTape } from './tapes.js';

function play(): void {
  startRun();
  closeMenu();
}

function settings(back: () => void): HTMLElement[] {
  const dropGuest = (): void => {
    guest.leave();
    back();
  };
  return [
    button('Controls', () => showControls(back)),
    button('Calibrate pads', () => showCalibration(back)),
    button('Input inspector', toggleInspector),
    ...(guest.device ? [button('Player 2 leaves', dropGuest)] : []),
  ];
}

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
  const [first, second] = run.world.marbles;
  const rivals = [
    second && `Player 2 got ${second.score}.`,
    run.ghost && `The ghost had ${run.ghost.replay.state.marbles[0].score}.`,
  ];
  return [`You got ${first.score} ${first.score === 1 ? 'gem' : 'gems'}.`, ...rivals]
    .join(' ')
    .trim();
}

/** The screen before the first run and after each one. */
export function showTitle(): void {
  const { tape } = run;
  const first = button(tape ? 'Play again' : 'Play', play, 'primary');
  const watchLast = async (): Promise<void> => {
    await tape?.flush();
    if (tape) await watchStoredTape(tape.id, showTitle);
  };
  showMenu(
    { title: tape ? 'Run over' : 'Gem Run' },
    paragraph(tape ? resultOf() : 'Collect gems for 45 seconds. Every run is recorded.'),
    first,
    ...(tape ? [button('Watch the replay', watchLast)] : []),
    button('Tapes', () => showTapes(showTitle)),
    ...settings(showTitle),
  );
  if (!tape) void offerUnfinishedTape(first);
}

async function offerUnfinishedTape(after: HTMLElement): Promise<void> {
  const [last] = await library.list().catch(() => []);
  if (!last || last.isFinished) return;
  const watch = (): Promise<void> => watchStoredTape(last.id, showTitle);
  after.after(button('The last run broke off. Watch its tape', watch, 'warning'));
}
