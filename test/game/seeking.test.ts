import fc from 'fast-check';
import * as pad from 'marblepad';
import { Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { counting, stateAt, tapeOf } from '../support/counting-game.js';
import { collect, key } from '../support/lanes.js';
import { forAll } from '../support/properties.js';

describe('a replay of a game with clone', () => {
  it('reaches any tick that it has passed in at most 600 steps, even when its frames are gone', () => {
    const [recording, game] = [tapeOf(130_000), counting()];
    const replay = new pad.Replay(recording, game);
    expect([replay.length, game.steps]).toEqual([130_000, 0]);
    replay.seek(Infinity);
    for (const tick of [129_999, 1799, 60_000, 2500, 130_000, 0]) {
      game.steps = 0;
      replay.seek(tick);
      expect(game.steps).toBeLessThanOrEqual(600);
      expect([replay.time, replay.state]).toEqual([tick * 10, stateAt(recording, tick)]);
    }
  });

  it('keeps no more copies than it may', async () => {
    const copies = [];
    const clone = (world) => (copies.push(new WeakRef((world = { ...world }))), world);
    const replay = new pad.Replay(tapeOf(60_000), counting({ clone }), { maxCopies: 8 });
    replay.seek(Infinity);
    await new Promise(setImmediate);
    globalThis.gc();
    expect(copies.filter((copy) => copy.deref()).length).toBeLessThanOrEqual(8);
    replay.seek(31_234);
    expect(replay.state).toEqual(stateAt(tapeOf(60_000), 31_234));
  });

  it('does all that one without clone does, through seeks, playing and takeovers', () => {
    const move = fc.tuple(
      fc.constantFrom('seek', 'seek', 'play', 'step', 'take', 'end'),
      fc.nat(2100),
    );
    forAll([fc.array(move, { maxLength: 12 })], (moves) => {
      const [quick, plain] = [counting(), counting({ clone: undefined })].map((game) => {
        const [replay, live$] = [
          new pad.Replay(tapeOf(2000), game, { maxCopies: 3 }),
          new Subject(),
        ];
        return moves.map(([name, n]) => {
          if (name === 'play') replay.advanceBy(n * 3);
          else if (name === 'step') replay.step();
          else if (name === 'take') replay.takeOver(live$);
          else replay.seek(name === 'end' ? 2200 : n);
          live$.next(key('Space', n % 2));
          return [replay.tick, replay.time, replay.state.sum];
        });
      });
      expect(quick).toEqual(plain);
    });
  });

  it('throws again at the tick of a crash', () => {
    const step = (world, _, tick) => void (tick === 700 && world.missing.field);
    const replay = new pad.Replay(tapeOf(1000), counting({ step }));
    for (const from of [0, 650]) {
      replay.seek(from);
      expect(() => replay.seek(900)).toThrow('The game threw at tick 700 (7000 ms)');
      expect(replay.isFinished).toBe(true);
    }
  });
});

describe('a seek in slices', () => {
  it('tells of its progress, and ends where a plain seek does', () => {
    const [replay, clock] = [new pad.Replay(tapeOf(10_000), counting()), new pad.GameClock()];
    const progress = collect(replay.seekInSlices(9000, clock));
    clock.advanceBy(1);
    expect(progress.map((share) => share.toFixed(2))).toEqual(['0.33', '0.67', '1.00', '1.00']);
    expect(replay.state).toEqual(stateAt(tapeOf(10_000), 9000));
  });

  it("ends in the game's error", () => {
    const step = (_world, _state, tick) => expect(tick).not.toBe(5);
    const [replay, clock, errors] = [
      new pad.Replay(tapeOf(100), counting({ step })),
      new pad.GameClock(),
      [],
    ];
    replay.seekInSlices(50, clock).subscribe({ error: ({ message }) => errors.push(message) });
    clock.advanceBy(1);
    expect(errors).toEqual([expect.stringContaining('not to be 5')]);
  });

  it('stops where it has got to when it is cancelled, and plays on from there', () => {
    const [replay, clock] = [new pad.Replay(tapeOf(10_000), counting()), new pad.GameClock()];
    const seeking = replay.seekInSlices(9000, clock).subscribe(() => seeking.unsubscribe());
    clock.advanceBy(1);
    replay.advanceBy(20);
    expect([replay.tick, replay.state]).toEqual([3002, stateAt(tapeOf(10_000), 3002)]);
  });
});

it.each([pad.encodeTape, pad.encodeJsonLines])(
  'replays, seeks and converts an opened file as it does a decoded one',
  (encode) => {
    const recording = { ...tapeOf(2000), checksums: [{ time: 10, tick: 1, hash: 5 }] };
    const bytes = pad.orThrow(encode(recording));
    const opened = pad.orThrow(pad.openRecording(bytes));
    const replay = new pad.Replay(opened, counting());
    replay.seek(1500);
    replay.seek(700);
    expect([replay.state, replay.recording(), opened.events.length]).toEqual([
      stateAt(recording, 700),
      recording,
      40,
    ]);
    expect(pad.orThrow(encode(opened))).toEqual(bytes);
  },
);
