import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { fire } from '../support/dom.js';

afterEach(() => void vi.restoreAllMocks());

function start(options?) {
  const page = { time: 5000 };
  vi.spyOn(performance, 'now').mockImplementation(() => page.time);
  const times = [];
  const through = (clock) => (action$) =>
    action$.pipe(pad.ofPhase('press'), pad.record({ write: (time) => times.push(time) }, clock));
  const input = pad.controllerPipeline({ hit: ['Space'] }, { through });
  const timing = pad.trueTiming(options?.(page));
  const controller = pad.createController(input, { timing });
  onTestFinished(() => controller.dispose());
  const frameAt = (time) => ((page.time = time), controller.update(16), controller.clock.now());
  const tap = (timeStamp, arrives) => {
    page.time = arrives;
    for (const type of ['keydown', 'keyup']) fire(type, { code: 'Space', timeStamp });
  };
  return { controller, timing, input, times, frameAt, tap };
}

it('gives each press its own time, even one that a frame overtook, and the same in a replay', () => {
  const { controller, input, times, frameAt, tap } = start();
  const tape = controller.record();
  for (const time of [5020, 5036, 5053]) frameAt(time);
  tap(5047.4, 5055);
  tap(5061.6, 5063);
  frameAt(5070);
  // During a stall.
  tap(5150.2, 5260);
  frameAt(5261);
  const live = times.splice(0);
  runReplay(tape.recording(), { input });
  expect([live, times]).toEqual([[27, 42, 130], live]);
});

it('does not make up for a hidden hour', () => {
  const { frameAt } = start();
  expect([5020, 3_605_020, 3_605_036].map(frameAt)).toEqual([0, 250, 266]);
});

it('follows a coarse song through its lead-in, a stall and a pause', () => {
  const songAt = (time) => Math.floor(Math.min(time - 5100, 3000) / 10) * 10;
  const { frameAt, tap, times, timing } = start((page) => ({ time: () => songAt(page.time) }));
  const playUntil = (from, to) => {
    for (let time = from; time < to; time += 7) frameAt(time);
    return frameAt(to);
  };
  expect(playUntil(5000, 5090)).toBe(0);
  playUntil(5097, 5600);
  tap(5603, 5608);
  expect([times, frameAt(7100), timing.now()]).toEqual([[503], 1980, 2000]);
  expect(playUntil(7107, 12_000) - 3000).toBeLessThanOrEqual(30);
});
