import { Replay, ReplayError, verifyReplay, type RawInput, type Recording } from 'marblepad';
import { startRun, type GameReplay } from '../game/runs.js';
import { simulation } from '../game/simulation.js';
import { RUN_TICKS } from '../game/world.js';
import { controller } from '../input/controller.js';
import { button, element, paragraph } from '../page.js';
import { closeMenu, showMenu } from './menu.js';
import { seatSomeone } from './players.js';

const LONGEST_MS = 24 * 3_600_000;

export let watched: GameReplay | undefined;

/** How many ticks can be played, and what the game threw at the next one, if it did. */
function measure(recording: Recording<RawInput>): { ticks: number; crash?: ReplayError } {
  if (recording.duration > LONGEST_MS) throw new Error('It lasts over a day.');
  const trial = new Replay(recording, simulation);
  try {
    trial.seek(RUN_TICKS);
    return { ticks: trial.tick };
  } catch (error) {
    if (error instanceof ReplayError) return { ticks: error.tick - 1, crash: error };
    throw error;
  } finally {
    trial.dispose();
  }
}

function verdictOn(recording: Recording<RawInput>): HTMLElement {
  if (!recording.checksums) return paragraph('The tape has no checksums.');
  const { ok, message } = verifyReplay(recording, simulation);
  return paragraph(message.split('\n')[0], ok ? 'good' : 'bad');
}

export function showReplay(recording: Recording<RawInput>, back: () => void): void {
  const { ticks, crash } = measure(recording);
  const replay = new Replay(recording, simulation);
  const scrubber = element('input', {
    type: 'range',
    max: `${ticks}`,
    value: '0',
    ariaLabel: 'Tick',
  });
  const toggle = button('Pause', () => setPaused(!replay.isPaused), 'chosen');
  const setPaused = (isPaused: boolean): void => {
    replay.isPaused = isPaused;
    toggle.textContent = isPaused ? 'Play' : 'Pause';
    if (!isPaused && replay.tick >= ticks) replay.seek(0);
  };
  scrubber.oninput = (): void => {
    setPaused(true);
    replay.seek(scrubber.valueAsNumber);
  };
  const race = (): void => {
    seatSomeone();
    startRun({ recording, ticks });
    closeMenu();
  };
  const screen = showMenu(
    { title: 'Replay', back, className: 'bar' },
    verdictOn(recording),
    ...(crash ? [paragraph(crash.message, 'bad')] : []),
    scrubber,
    element(
      'div',
      { className: 'buttons' },
      toggle,
      button('Race its ghost', race),
      button('Back', back),
    ),
  );
  watched = replay;
  // Tick by tick, which leaves out the time that the player spent in menus.
  const playing = controller.onPausedTick(() => {
    if (replay.isPaused) return;
    if (replay.tick < ticks) replay.step();
    else setPaused(true);
    scrubber.valueAsNumber = replay.tick;
  });
  screen.add(playing);
  screen.add(() => {
    replay.dispose();
    watched = undefined;
  });
}
