import * as pad from 'marblepad';
import { delay, NEVER, Subject, throwError, timer } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { counting, tapeOf } from '../support/counting-game.js';
import { key, recordingOf } from '../support/lanes.js';

const replayOf = (more?, recording = tapeOf(100)) => new pad.Replay(recording, counting(more));
const thrownBy = (work) => {
  try {
    work();
  } catch (error) {
    return error;
  }
};

describe('a replay', () => {
  it('stays at its end unless it loops, and loops only there', () => {
    const replay = replayOf();
    const tickAfter = (ms) => (replay.advanceBy(ms), replay.tick);
    expect([2000, 50].map(tickAfter)).toEqual([100, 100]);
    replay.loop = true;
    expect([50, 50].map(tickAfter)).toEqual([5, 10]);
  });

  it('goes no further once it is disposed, until it goes back', () => {
    const replay = replayOf();
    replay.seek(10);
    replay.dispose();
    replay.advanceBy(50);
    replay.seek(20);
    expect([replay.tick, replay.isFinished]).toEqual([10, true]);
    replay.seek(5);
    replay.advanceBy(100);
    expect([replay.tick, replay.isFinished]).toEqual([15, false]);
  });

  it("tells a step its tick's length", () => {
    const lengths = [];
    const input = pad.controllerPipeline({});
    replayOf({ input, step: (_world, _state, _tick, ms) => void lengths.push(ms) }).seek(4);
    expect(lengths).toEqual([17, 16, 17, 17]);
  });

  it('ends a seek on a whole millisecond, after every tick of it', () => {
    const input = (raw$, clock) => raw$.pipe(delay(0.25, clock));
    const recording = recordingOf(50, [5, key('KeyA', 1)], [9, key('KeyA', 0)]);
    const replay = replayOf({ input, step() {}, clone: undefined }, recording);
    replay.seek(1);
    expect([replay.tick, replay.time]).toEqual([1, 6]);
  });

  it('stays at a crash, and names its tick, time and cause', () => {
    const cause = new Error('Out of lives.');
    const replay = replayOf({
      step(_world, _state, tick) {
        if (tick === 3) throw cause;
      },
    });
    const crash = { name: 'ReplayError', tick: 3, time: 30, cause };
    expect(thrownBy(() => replay.advanceBy(100))).toMatchObject(crash);
    replay.seek(1);
    expect(thrownBy(() => replay.advanceBy(100))).toMatchObject(crash);
    replay.advanceBy(100);
    expect([replay.tick, replay.isFinished]).toEqual([3, true]);
  });

  it("blames a pipeline's error on the coming tick", () => {
    const replay = replayOf({ input: () => throwError(() => new Error('No map.')) });
    expect(() => replay.step()).toThrow('The game threw at tick 1 (0 ms): No map.');
  });

  it.each([
    [
      'Replay: maxCopies must be a whole number ≥ 2',
      () => new pad.Replay(tapeOf(50), counting(), { maxCopies: 1 }),
    ],
    ['rewind: ticks must be', () => replayOf().rewind(-1)],
    ['seek: tick must be', () => replayOf().seek(1.5)],
    ['seek: tick must be', () => replayOf().seekInSlices(-1, new pad.GameClock())],
    [
      'Replay: speed must be finite and at least 0',
      () => Object.assign(replayOf(), { speed: -1 }).advanceBy(1),
    ],
    ['Replay: speed must be', () => Object.assign(replayOf(), { speed: Infinity }).advanceBy(1)],
    ["The game's start returned a promise", () => replayOf({ start: async () => ({}) })],
    ["The game's step returned a promise", () => replayOf({ step: async () => ({}) }).step()],
    [
      'The pipeline does not complete with its input. End it with actionState or takeUntil.',
      () => replayOf({ input: (_, clock) => timer(0, 1000, clock), step() {} }).seek(Infinity),
    ],
  ])('refuses with "%s"', (message, work) => expect(work).toThrow(message));
});

describe('a takeover', () => {
  const checksums = [9, 10, 11].map((tick) => ({ time: 10 * tick, tick, hash: tick }));
  const header = { fps: 100, notes: { level: '2' } };

  it("keeps the tape's header, and its checksums up to that tick", () => {
    const replay = replayOf({}, { ...tapeOf(100), ...header, checksums });
    replay.seek(10);
    replay.takeOver(NEVER);
    replay.advanceBy(2000);
    expect(replay.recording()).toMatchObject({
      ...header,
      duration: 2100,
      checksums: checksums.slice(0, 2),
    });
  });

  it('adds no header that the tape lacked', () => {
    const replay = replayOf();
    replay.takeOver(NEVER);
    expect(Object.keys(replay.recording()).sort()).toEqual(['duration', 'events', 'startup']);
  });

  it('makes the replay as long as it has got, and has no end to seek', () => {
    const replay = replayOf();
    replay.seek(10);
    expect(replay.length).toBe(100);
    replay.takeOver(new Subject());
    expect([50, 50].map((ms) => (replay.advanceBy(ms), replay.length))).toEqual([15, 20]);
    expect(() => replay.seek(Infinity)).toThrow('seek: tick must be');
    replay.seek(0);
    expect(replay.length).toBe(20);
  });
});

describe('verifyReplay', () => {
  const game = {
    ...counting(),
    start: () => ({ tick: 0 }),
    step: (_world, _state, tick) => ({ tick }),
  };
  function withChecksums(recording, ticks, stateOf = (tick) => ({ tick })) {
    const tape = pad.memoryTape();
    for (const tick of ticks) tape.checksum(tick, stateOf(tick));
    const checksums = tape.recording().checksums.map((each) => ({ ...each, time: 10 * each.tick }));
    return { ...recording, checksums };
  }

  it('takes checksums in any order', () => {
    expect(pad.verifyReplay(withChecksums(tapeOf(100), [50, 0, 20]), game).message).toBe(
      'All 3 checksums agree.',
    );
  });

  it('says where a replay that is too short ended', () => {
    expect(pad.verifyReplay(withChecksums(tapeOf(100), [60, 200]), game)).toMatchObject({
      lastGoodTick: 60,
      firstBadTick: 200,
      message:
        'The replay agrees at tick 60 and differs at tick 200. It ended at tick 100. Input between them: none',
    });
  });

  it('lists the last of a long run of input, and counts the rest', () => {
    const { message, input } = pad.verifyReplay(
      withChecksums(tapeOf(5000), [5000], () => 0),
      game,
    );
    const lines = message.split('\n');
    expect(lines[0]).toBe('The replay differs at tick 5000, its first checksum. Input until then:');
    expect([input.length, lines.length]).toEqual([100, 22]);
    expect([lines[1], lines.at(-1)]).toEqual([
      '  80 earlier events, and then',
      '  49505 ms  Space release',
    ]);
  });
});
