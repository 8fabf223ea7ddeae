import fc from 'fast-check';
import { GameClock, memoryTape, record, Replay, verifyReplay } from 'marblepad';
import { parseDiagram, runReplay } from 'marblepad/marbles';
import { arbitraryRecording } from 'marblepad/marbles/fast-check';
import { Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import game, { map } from '../../examples/replay/game.js';
import { playLive } from '../support/busy-game.js';
import { key } from '../support/lanes.js';
import { forAll } from '../support/properties.js';

/** Walks right through ticks 1 to 30, in a run of 60. */
const walk = parseDiagram('KeyD p 499ms r 499ms |');
const walked = (replay) => (replay.state.x - 160) / 3;

describe('Replay', () => {
  it('pauses, steps, changes speed, seeks and rewinds', () => {
    const replay = new Replay(walk, game);
    const after = (act) => (act(), walked(replay));
    expect(after(() => replay.advanceBy(100))).toBe(6);
    replay.isPaused = true;
    expect(after(() => replay.advanceBy(100))).toBe(6);
    expect(after(() => replay.step())).toBe(7);
    Object.assign(replay, { isPaused: false, speed: 0.5 });
    expect(after(() => replay.advanceBy(100))).toBe(10);
    expect(after(() => replay.seek(45))).toBe(30);
    expect(after(() => replay.rewind(40))).toBe(5);
    replay.seek(Infinity);
    expect([replay.tick, replay.time, replay.isFinished]).toEqual([60, 1000, true]);
  });

  it('loops from a fresh start, with nothing held over', () => {
    const replay = Object.assign(new Replay(parseDiagram('KeyD 50ms p 49ms |'), game), {
      loop: true,
    });
    replay.advanceBy(100);
    expect(walked(replay)).toBe(3);
    replay.advanceBy(50);
    expect([replay.tick, walked(replay)]).toEqual([3, 0]);
  });

  it('reaches the same state by any path of seeks', () =>
    forAll(
      [arbitraryRecording(map), fc.array(fc.nat(300))],
      (recording, seeks) => {
        const replay = new Replay(recording, game);
        for (const tick of [...seeks, Infinity]) replay.seek(tick);
        expect(replay.state).toEqual(runReplay(recording, game).state);
      },
      40,
    ));

  it('cancels what the recording holds at a takeover', () => {
    const replay = new Replay(walk, game);
    replay.seek(10);
    replay.takeOver(new Subject());
    replay.advanceBy(5000);
    expect(walked(replay)).toBe(10);
    expect(replay.recording().events.at(-1)).toEqual({
      time: 167,
      event: { ...key('KeyD', 0), cancelled: 'playback' },
    });
  });

  it('records a takeover at any tick as one run that replays exactly', () =>
    forAll(
      [arbitraryRecording(map), arbitraryRecording(map), fc.nat(400)],
      (old, { events }, tick) => {
        const [replay, live$, tape] = [new Replay(old, game), new Subject(), memoryTape()];
        replay.seek(tick);
        replay.takeOver(live$, tape);
        for (const { event } of events) {
          live$.next(event);
          replay.advanceBy(11);
        }
        replay.step();
        const state = { ...replay.state };
        replay.dispose();
        expect(tape.recording()).toEqual(replay.recording());
        expect(runReplay(tape.recording(), game).state).toEqual(state);
      },
      60,
    ));
});

describe('verifyReplay', () => {
  function recordRun(simulation) {
    const [clock, raw$, tape, world] = [
      new GameClock(),
      new Subject(),
      memoryTape(),
      game.start(new Uint8Array()),
    ];
    let tick = 0;
    simulation.input(raw$.pipe(record(tape, clock)), clock).subscribe((state) => {
      simulation.step(world, state);
      if (++tick % 10 === 0) tape.checksum(tick, world);
    });
    playLive(parseDiagram('KeyD p 799ms r 199ms |\nSpace 420ms p'), clock, raw$, [16.6]);
    return tape.recording();
  }

  it('passes a deterministic game', () => {
    expect(verifyReplay(recordRun(game), game)).toMatchObject({ ok: true, checked: 6 });
  });

  it('catches a game that calls Math.random, and shows the input in between', () => {
    const step = (world, state) => {
      game.step(world, state);
      if (state.justPressed('jump')) world.x += Math.random();
    };
    expect(verifyReplay(recordRun({ ...game, step }), { ...game, step })).toMatchObject({
      ok: false,
      lastGoodTick: 20,
      firstBadTick: 30,
      input: [{ time: 420, event: key('Space') }],
    });
  });

  it('does not pass a recording without checksums', () => {
    expect(() => verifyReplay(walk, game)).toThrow('no checksums');
  });
});
