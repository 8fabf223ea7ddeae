import * as pad from 'marblepad';
import { describe, expect, it } from 'vitest';
import { counting, stateAt, tapeOf } from '../support/counting-game.js';
import { collect } from '../support/lanes.js';

const recording = tapeOf(3000);

function played(options?, more?) {
  const game = counting(more);
  const replay = new pad.Replay(recording, game, options);
  replay.seek(Infinity);
  const stepsTo = (tick) => {
    game.steps = 0;
    replay.seek(tick);
    expect([replay.tick, replay.time, replay.state]).toEqual([
      tick,
      tick * 10,
      stateAt(recording, tick),
    ]);
    return game.steps;
  };
  return { game, replay, stepsTo };
}

describe('going back', () => {
  it('starts from the nearest copy, either way, and runs on stored frames', () => {
    const { game, stepsTo } = played();
    expect([2999, 599, 600, 601, 605, 2400, 1, 1799].map(stepsTo)).toEqual([
      599, 599, 0, 1, 4, 0, 1, 599,
    ]);
    expect(game.pipelines).toBe(1);
  });

  it('has copies twice as far apart once there would be too many', () => {
    expect([2999, 2399, 1300, 700].map(played({ maxCopies: 6 }).stepsTo)).toEqual([
      599, 599, 100, 100,
    ]);
    expect([2999, 2399, 1300, 700].map(played({ maxCopies: 5 }).stepsTo)).toEqual([
      599, 1199, 100, 700,
    ]);
  });

  it('starts again without clone', () => {
    const { game, stepsTo } = played({}, { clone: undefined });
    expect([[2999, 10, 15].map(stepsTo), game.pipelines]).toEqual([[2999, 10, 5], 3]);
  });

  it('plays on by time through the stored frames, and then from the tape', () => {
    const replay = new pad.Replay(recording, counting());
    replay.seek(700);
    replay.seek(690);
    const after = (ms) => (replay.advanceBy(ms), [replay.tick, replay.time]);
    expect([9, 1, 14.6, 100, 2].map(after)).toEqual([
      [690, 6909],
      [691, 6910],
      [692, 6925],
      [702, 7025],
      [702, 7027],
    ]);
    expect(replay.state).toEqual(stateAt(recording, 702));
  });

  it('is not finished until it is at the end again', () => {
    const { replay } = played();
    replay.rewind(1);
    expect(replay.isFinished).toBe(false);
    replay.advanceBy(50);
    expect([replay.isFinished, replay.tick]).toEqual([true, 3000]);
  });
});

describe('a seek in slices', () => {
  it('measures the way to the end in time', () => {
    const [replay, clock] = [new pad.Replay(tapeOf(12_000), counting()), new pad.GameClock()];
    const progress = collect(replay.seekInSlices(Infinity, clock));
    clock.advanceBy(1);
    expect(progress.slice(0, 4)).toEqual([0.25, 0.5, 0.75, 1]);
  });

  it('breaks off after 10 ms of a slow game', () => {
    const [game, clock] = [counting(), new pad.GameClock()];
    const scheduler = { now: () => game.steps / 6, schedule: clock.schedule.bind(clock) };
    const progress = collect(new pad.Replay(recording, game).seekInSlices(240, scheduler));
    clock.advanceBy(1);
    expect(progress.slice(0, 4)).toEqual([0.25, 0.5, 0.75, 1]);
  });

  it('holds playing back, and gives way to another seek', () => {
    const [replay, clock] = [new pad.Replay(recording, counting()), new pad.GameClock()];
    const seeking = replay.seekInSlices(2000, clock).subscribe();
    replay.advanceBy(100);
    expect(replay.tick).toBe(0);
    replay.seek(7);
    clock.advanceBy(1);
    expect([seeking.closed, replay.tick]).toEqual([true, 7]);
  });
});
