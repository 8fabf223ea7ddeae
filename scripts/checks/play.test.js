// Real play through record, replay, the tape format and shrink. Usage: npm run check:play -- FOLDER
import {
  actionState,
  bind,
  decodeTape,
  encodeTape,
  GameClock,
  held,
  memoryTape,
  orThrow,
  playback,
  record,
  threshold,
  ticks,
} from 'marblepad';
import { runReplay, shrink } from 'marblepad/marbles';
import { join } from 'node:path';
import { of, Subject, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { filesIn, loadPlay, playMap } from './play-files.js';

const folder = process.env.CHECK_FOLDER;

function frames(raw$, scheduler) {
  const tick$ = ticks(60, scheduler);
  return raw$.pipe(bind(playMap), threshold(), held(tick$), actionState(tick$));
}

/** Uneven display frames, as a live game has. */
function playLive({ events, duration }) {
  const [clock, raw$, tape, states] = [new GameClock(), new Subject(), memoryTape(), []];
  frames(raw$.pipe(record(tape, clock)), clock).subscribe((state) => states.push(state));
  let frame = 0;
  const reach = (time) => {
    while (clock.now() < time) clock.advanceTo(Math.min(clock.now() + 5 + (frame++ % 29), time));
  };
  for (const { time, event } of events) {
    reach(time);
    raw$.next(event);
  }
  reach(duration);
  raw$.complete();
  clock.flush();
  return { states, recording: tape.recording() };
}

describe.each(filesIn(folder, '.jsonl'))('%s', (name, path) => {
  const play = loadPlay(path);

  it('replays from its tape to the states of the live run', () => {
    const live = playLive(play);
    const scheduler = new VirtualTimeScheduler();
    const states = [];
    const recording = orThrow(decodeTape(orThrow(encodeTape(live.recording))));
    frames(of(recording).pipe(playback(scheduler)), scheduler).subscribe((s) => states.push(s));
    scheduler.flush();

    expect(states.filter((state) => state.events.length > 0).length).toBeGreaterThan(1000);
    expect(states.length).toBe(live.states.length);
    const differs = (state, index) => JSON.stringify(state) !== JSON.stringify(live.states[index]);
    expect(states.findIndex(differs)).toBe(-1);
  });

  const limit = play.events.some(({ event }) => event.value % 1) ? 6 : 3;
  it(`takes at most ${limit} bytes an event`, () => {
    const perEvent = orThrow(encodeTape(play)).length / play.events.length;
    console.log(`${name}: ${play.events.length} events, ${perEvent.toFixed(2)} bytes each`);
    expect(perEvent).toBeLessThanOrEqual(limit);
  });
});

describe('a fault that needs five presses, in 34 minutes of play', () => {
  const play = loadPlay(join(folder, 'heretic-long.jsonl'));
  const input = (raw$) => raw$.pipe(bind(playMap), threshold());

  it.each([
    ['use', 'weapon', 'fire', 'artifact', 'fly'],
    ['fly', 'fly', 'artifact', 'use', 'fire'],
    ['fire', 'fire', 'fire', 'fire', 'fire'],
  ])('shrinks to 10 events in 150 tries: %s, %s, %s, %s, %s', async (...fault) => {
    const step = (found, { action, phase }) =>
      found + (phase === 'press' && action === fault[found]);
    const fails = (recording) => runReplay(recording, { input, start: () => 0, step }).state === 5;
    let tries = 0;
    const small = await shrink(play, fails, { onProgress: (progress) => ({ tries } = progress) });
    console.log(`${play.events.length} events to ${small.events.length} in ${tries} tries`);
    expect(fails(small)).toBe(true);
    expect(small.events.length).toBeLessThanOrEqual(10);
    expect(tries).toBeLessThanOrEqual(150);
  });
});
