import * as pad from 'marblepad';
import { parseDiagram, runReplay } from 'marblepad/marbles';
import { filter, Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { key } from '../support/lanes.js';
import { game, menu, rig } from '../support/rig.js';

const simulationAt = (fps) => ({
  input: pad.controllerPipeline(game, { fps, states: { menu: { map: menu } } }),
  start: () => ({ ticks: 0, jumps: 0 }),
  step(world, state) {
    world.ticks++;
    if (state.justPressed('jump')) world.jumps++;
  },
});

describe('ticks that share a millisecond', () => {
  const simulation = simulationAt('variable');
  const { devices, input } = rig({ fps: 'variable' });
  const [tape, world] = [input.record(), simulation.start()];
  input.onTick((state, tick) => {
    simulation.step(world, state);
    tape.checksum(tick, world);
  });
  for (const ms of [16, 0, 16]) {
    input.update(ms);
    devices.tap('Space');
  }

  it('are verified one by one', () => {
    expect(pad.verifyReplay(tape.recording(), simulation)).toMatchObject({ ok: true, checked: 3 });
  });

  it('are reached one by one', () => {
    const replay = new pad.Replay(tape.recording(), simulation);
    const after = (tick) => (replay.seek(tick), [replay.tick, replay.time, replay.state.jumps]);
    expect([1, 2, 3, 1].map(after)).toEqual([
      [1, 16, 0],
      [2, 16, 1],
      [3, 32, 2],
      [1, 16, 0],
    ]);
    replay.advanceBy(16);
    expect(replay.state).toEqual(world);
  });

  it('are so for a plain pipe too, whose every event is a tick', () => {
    const events = { input: (raw$) => raw$, start: () => 0, step: (count) => count + 1 };
    const replay = new pad.Replay(parseDiagram('Space -(prp)'), events);
    expect([1, 2, 3].map((tick) => (replay.seek(tick), replay.state))).toEqual([1, 2, 3]);
  });
});

describe.each([60, 'variable'])('a takeover at %s ticks a second', (fps) => {
  const simulation = simulationAt(fps);

  it.each([
    ['at tick 0', 0, () => {}],
    ['during a capture', 3, (input) => input.capture().subscribe()],
    ['of a tape that ends paused', Infinity, (input) => input.pause()],
    [
      'of one that ends in a pause menu',
      Infinity,
      (input) => (input.enter('menu'), input.leave('game'), input.pause()),
    ],
  ])('lets the player play with the recorded bindings %s', (_, tick, interrupt) => {
    const { input } = rig({ fps });
    input.setMap('game', pad.rebind(game, 'jump', 'Space', 'KeyJ'));
    const tape = input.record();
    for (let frame = 0; frame < 6; frame++) {
      if (frame === 2) interrupt(input);
      input.update(17);
    }
    const [replay, live$, sink] = [
      new pad.Replay(tape.recording(), simulation),
      new Subject(),
      pad.memoryTape(),
    ];
    replay.seek(tick);
    const before = replay.tick;
    replay.takeOver(live$, sink);
    for (const value of [1, 0]) live$.next(key('KeyJ', value));
    replay.step();
    expect([replay.tick, replay.state.jumps]).toEqual([before + 1, 1]);
    replay.advanceBy(17);
    expect(replay.tick).toBe(before + 2);
    replay.dispose();
    expect(runReplay(sink.recording(), simulation).state).toEqual(replay.state);
  });
});

it('stays in a state that the last tick was in, at a takeover', () => {
  const { devices, input } = rig();
  input.enter('menu');
  const tape = input.record();
  devices.wait(20);
  input.pause();
  const [replay, live$] = [new pad.Replay(tape.recording(), simulationAt(60)), new Subject()];
  replay.seek(Infinity);
  replay.takeOver(live$);
  live$.next(key('Space'));
  replay.step();
  expect(replay.state).toEqual({ ticks: 2, jumps: 0 });
});

it("keeps keys that no state could use off a takeover's tape", () => {
  const { input } = rig();
  const replay = new pad.Replay(input.record().recording(), simulationAt(60));
  const [live, sink] = [rig(), pad.memoryTape()];
  replay.takeOver(live.input.raw$, sink);
  live.devices.tap('KeyP').tap('Space').press('KeyD');
  live.input.enter('menu');
  live.devices.tap('KeyA').release('KeyD').tap('Enter');
  replay.step();
  replay.dispose();
  const keys = sink.recording().events.filter(({ event }) => event.device === 'keyboard');
  expect(keys.map(({ event }) => `${event.value ? '+' : '-'}${event.control}`).join(' ')).toBe(
    '+Space -Space +KeyD -KeyD +Enter -Enter',
  );
  expect(runReplay(sink.recording(), simulationAt(60)).state).toEqual(replay.state);
});

it('takes its ticks from live input that has them', () => {
  const { input } = rig({ fps: 'variable' });
  const replay = new pad.Replay(input.record().recording(), simulationAt('variable'));
  replay.takeOver(input.raw$);
  for (let frame = 0; frame < 3; frame++) {
    input.update(16);
    replay.advanceBy(16);
  }
  expect(replay.tick).toBe(3);
});

it('returns from a step of a takeover to which no tick comes', () => {
  const input = (raw$, clock) =>
    simulationAt(60)
      .input(raw$, clock)
      .pipe(filter(() => false));
  const replay = new pad.Replay(parseDiagram('Space -p'), { ...simulationAt(60), input });
  replay.takeOver(new Subject());
  replay.step();
  expect([replay.tick, replay.isFinished]).toEqual([0, false]);
});
