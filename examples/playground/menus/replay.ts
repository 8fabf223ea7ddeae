import { Replay, ReplayError, verifyReplay, type RawInput, type Recording } from 'marblepad';
import { seatWhoPressed } from 'marblepad/ui';
import { outcomeOf, type Outcome } from '../game/outcome.js';
import { startRun, type GameReplay } from '../game/runs.js';
import { simulation } from '../game/simulation.js';
import { controller } from '../input/controller.js';
import { FPS } from '../input/maps.js';
import { button, element, paragraph } from '../page.js';
import { closeMenu, showMenu } from './menu.js';

const SPEEDS = [1, 2, 4, 0.25, 0.5];

export let watched: GameReplay | undefined;

function verdictOn(
  recording: Recording<RawInput>,
  { ticks, crash }: Pick<Outcome, 'ticks' | 'crash'>,
): HTMLElement {
  const checksums = (recording.checksums ?? []).filter(({ tick }) => !crash || tick < crash.tick);
  try {
    const verdict = checksums.length > 0 && verifyReplay({ ...recording, checksums }, simulation);
    if (verdict && !verdict.ok) return paragraph(verdict.message.split('\n')[0], 'bad');
  } catch (error) {
    // The replay reaches the crash only if every checksum before it agrees.
    if (!(error instanceof ReplayError && error.tick === crash?.tick)) throw error;
  }
  const checked =
    checksums.length > 0
      ? `All ${checksums.length} checksums agree.`
      : 'The tape has no checksums.';
  const seconds = (ticks / FPS).toFixed(1);
  if (crash) return paragraph(`The tape ends at the crash, after ${seconds} s. ${checked}`);
  if (!recording.incomplete) return paragraph(checked, checksums.length > 0 ? 'good' : '');
  return paragraph(
    `The tape breaks off after ${seconds} s, and the rest is missing. ${checked}`,
    'bad',
  );
}

export function showReplay(recording: Recording<RawInput>, back: () => void): void {
  const { ticks, crash } = outcomeOf(recording);
  const replay = new Replay(recording, simulation);
  const scrubber = element('input', {
    type: 'range',
    max: `${ticks}`,
    value: '0',
    ariaLabel: 'Tick',
  });
  const goTo = (tick: number): void => {
    replay.seek(Math.min(Math.max(tick, 0), ticks));
    scrubber.valueAsNumber = replay.tick;
  };
  const setPaused = (isPaused: boolean): void => {
    replay.isPaused = isPaused;
    toggle.textContent = isPaused ? 'Play' : 'Pause';
    if (!isPaused && replay.tick >= ticks) goTo(0);
  };
  const stopAt = (tick: number): void => {
    setPaused(true);
    goTo(tick);
  };
  const toggle = button('Pause', () => setPaused(!replay.isPaused), 'chosen');
  const speed = button('Speed 1×', () => {
    replay.speed = SPEEDS[(SPEEDS.indexOf(replay.speed) + 1) % SPEEDS.length];
    speed.textContent = `Speed ${replay.speed}×`;
  });
  const race = (): void => {
    seatWhoPressed(controller);
    startRun({ recording, ticks });
    closeMenu();
  };
  scrubber.oninput = (): void => stopAt(scrubber.valueAsNumber);
  const screen = showMenu(
    { title: 'Replay', back, className: 'bar dense' },
    verdictOn(recording, { ticks, crash }),
    ...(crash ? [paragraph(crash.message, 'bad')] : []),
    scrubber,
    element(
      'div',
      { className: 'buttons' },
      toggle,
      button('Step back', () => stopAt(replay.tick - 1)),
      button('Step on', () => stopAt(replay.tick + 1)),
      speed,
      button('Race its ghost', race),
      button('Back', back),
    ),
  );
  watched = replay;
  // Tick by tick, which leaves out the time that the player spent in menus.
  let owed = 0;
  screen.add(
    controller.onPausedTick(() => {
      if (replay.isPaused) return;
      if (replay.tick >= ticks) return setPaused(true);
      owed += replay.speed;
      goTo(replay.tick + Math.floor(owed));
      owed %= 1;
    }),
  );
  screen.add(() => {
    replay.dispose();
    watched = undefined;
  });
}
