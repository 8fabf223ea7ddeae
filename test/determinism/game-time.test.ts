import * as pad from 'marblepad';
import { deterministic } from 'marblepad/determinism';
import { runReplay, VirtualDevices } from 'marblepad/marbles';
import { filter, interval, merge, NEVER, skip } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { pipeAt, play, seed } from './support.js';

const alarm = {
  start() {
    const world = { tick: 0, rangAfter: 0, now: 0 };
    setTimeout(() => (world.rangAfter = world.tick + 1), 1000);
    return world;
  },
  step: (world, _state, tick) => void Object.assign(world, { tick, now: performance.now() }),
};
const at30 = pipeAt((clock) => pad.ticks(30, clock));
const controller30 = pad.controllerPipeline({ fire: ['Space'] }, { fps: 30 });

describe('a timeout of a second, in a live loop that passes no ms and in its replay', () => {
  it.each([
    ['ticks(30)', at30, 30],
    ['ticks(144)', pipeAt((clock) => pad.ticks(144, clock)), 144],
    ['an interval of 20 ms', pipeAt((clock) => interval(20, clock)), 50],
    [
      'an interval of 17 ms beside ticks(60)',
      pipeAt((clock) => merge(interval(17, clock), pad.ticks(60, clock).pipe(filter(() => false)))),
      59,
    ],
    [
      'every other tick of 60',
      pipeAt((clock) => pad.ticks(60, clock).pipe(filter((n) => n % 2 === 0))),
      30,
    ],
    ['ticks(30) after a countdown', pipeAt((clock) => pad.ticks(30, clock).pipe(skip(15))), 30],
    ["a controller's pipeline", controller30, 30],
    [
      'one with more operators',
      (raw$, clock) => controller30(raw$, clock).pipe(pad.withCounts()),
      30,
    ],
  ])('takes a second with %s', (_, input, ticks) => {
    const game = deterministic({ ...alarm, input });
    const [devices, tape, world] = [new VirtualDevices(), pad.memoryTape(), game.start()];
    let tick = 0;
    const live = input(devices.raw$.pipe(pad.record(tape, devices.clock)), devices.clock).subscribe(
      (state) => game.step(world, state, ++tick),
    );
    devices.clock.advanceBy(2000);
    live.unsubscribe();
    expect(world.rangAfter).toBe(ticks);
    expect(runReplay(tape.recording(), game).state).toEqual(world);
  });

  it('follows an input that is given later', () => {
    const game = { ...deterministic({ ...alarm, input: pad.controllerPipeline({}) }), input: at30 };
    expect(play(game, game.start(), 99).rangAfter).toBe(30);
  });

  it("waits through a plain pipe's own pause", () => {
    const input = pipeAt((clock) => pad.ticks(30, clock).pipe(filter((n) => n < 20 || n >= 50)));
    const recording = { startup: seed(1), duration: 3001, events: [] };
    expect(runReplay(recording, deterministic({ ...alarm, input })).state).toEqual({
      tick: 60,
      rangAfter: 30,
      now: 2000,
    });
  });
});

describe('a game with no input, whose step is given no ms', () => {
  const game = deterministic(alarm);

  it.each([30, 60])('takes the rate of the tick that steps it: %d', (fps) => {
    const [controller, world] = [pad.createController({}, { fps }), game.start()];
    controller.onTick((state, tick) => game.step(world, state, tick));
    controller.clock.advanceBy(2000);
    expect([world.rangAfter, world.now]).toEqual([fps, 2000]);
  });

  it('counts 60 ticks a second when it is stepped by hand', () => {
    expect(play(game, game.start(), 99).rangAfter).toBe(60);
  });

  it('is refused a guess at the time of a state that was polled', () => {
    const [state] = pad.pollTicks(pad.createController({}, { fps: 30 }), 40);
    expect(() => game.step(game.start(), state, 1)).toThrow('the length of a tick is not known');
  });
});

describe.each([
  ['a tick for each action', (raw$) => raw$],
  ['uneven ticks', pipeAt((clock) => merge(interval(30, clock), interval(70, clock)))],
  ["fps 'variable'", pad.controllerPipeline({}, { fps: 'variable' })],
  ['ticks from outside', pipeAt(() => NEVER)],
])('a game with %s', (_, input) => {
  it('is refused a guess at the time', () => {
    const game = deterministic({ ...alarm, input });
    expect(() => play(game, game.start(), 1)).toThrow('the length of a tick is not known');
  });

  it('adds up the ms that it is given', () => {
    const game = deterministic({ ...alarm, input });
    const world = game.start();
    for (const [tick, ms] of [400, 599, 1].entries()) game.step(world, undefined, tick + 1, ms);
    expect(world).toEqual({ tick: 3, rangAfter: 3, now: 1000 });
  });

  it('may state its rate', () => {
    const game = deterministic({ ...alarm, input }, { fps: 10 });
    expect(play(game, game.start(), 20).rangAfter).toBe(10);
  });
});

it('needs no rate, and leaves the pipeline alone, if the game does not use time', () => {
  const input = () => expect.unreachable();
  const game = deterministic({
    input,
    start: () => [],
    step: (rolls) => void rolls.push(Math.random()),
  });
  expect(new Set(play(game, game.start(), 5)).size).toBe(5);
});
