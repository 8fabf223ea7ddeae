import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { config, delay, map, share, tap } from 'rxjs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { game, rig } from '../support/rig.js';
import { standInTab } from '../support/tab.js';

const simulation = {
  input: pad.controllerPipeline(game),
  start: () => ({ steps: 0 }),
  step(world, state) {
    world.steps++;
    if (state.justPressed('jump')) throw new Error('no floor');
  },
};

/** A game that has had two ticks, and will throw in its third. */
function aboutToCrash(listen = (input, step) => input.onTick(step)) {
  const { devices, input } = rig();
  const [tape, world] = [input.record(), simulation.start()];
  listen(input, (state) => simulation.step(world, state));
  listen(input, () => world.steps > 2 && tape.checksum(world.steps, world));
  input.update(33);
  tape.checksum(2, world);
  devices.press('Space');
  return { devices, input, tape, world };
}

afterEach(() => {
  config.onUnhandledError = null;
  vi.restoreAllMocks();
});

describe.each([
  ['onTick', undefined],
  ['a subscriber of state$', (input, step) => input.state$.subscribe(step)],
  [
    'a subscriber behind pipes',
    (input, step) =>
      input.state$
        .pipe(map((state) => state))
        .pipe(share())
        .subscribe(step),
  ],
])("when %s throws in the first of a frame's two ticks", (_, listen) => {
  it('no more ticks run, and the tape replays to the crash', () => {
    const { input, tape, world } = aboutToCrash(listen);
    expect(() => input.update(34)).toThrow('no floor');
    const recording = tape.recording();
    expect([world.steps, recording.duration, recording.checksums.length]).toEqual([3, 50, 1]);
    const crash = 'The game threw at tick 3 (50 ms): no floor';
    expect(() => runReplay(recording, simulation)).toThrow(crash);
    expect(() => new pad.Replay(recording, simulation).seek(Infinity)).toThrow(crash);
    expect(() => pad.verifyReplay(recording, simulation)).toThrow(crash);
  });

  it('a game that catches the error goes on, and its tape still ends at the crash', () => {
    const { devices, input, tape, world } = aboutToCrash(listen);
    expect(() => input.update(34)).toThrow('no floor');
    const recording = tape.recording();
    devices.release('Space');
    expect(input.update(16).justReleased('jump')).toBe(true);
    expect([world.steps, input.isRecording, tape.recording()]).toEqual([4, false, recording]);
  });
});

describe('when an operator on state$ throws', () => {
  it('no more ticks run, and the tape ends at the crash', () => {
    const { input, tape } = aboutToCrash((input, step) => input.state$.pipe(tap(step)).subscribe());
    expect(() => input.update(34)).toThrow('no floor');
    expect([input.isRecording, tape.recording().duration]).toEqual([false, 50]);
  });

  it("the subscriber's error handler has it, and the ticks go on", () => {
    const errors = [];
    const { input } = aboutToCrash((input, step) =>
      input.state$.pipe(tap(step)).subscribe({ error: ({ message }) => errors.push(message) }),
    );
    input.update(34);
    expect([errors, input.isRecording]).toEqual([['no floor'], true]);
  });
});

it('leaves to RxJS what a subscriber of state$ throws between ticks', async () => {
  const errors = [];
  config.onUnhandledError = (error) => errors.push(error.message);
  const { input } = aboutToCrash((input, step) => input.state$.pipe(delay(0)).subscribe(step));
  input.update(17);
  await vi.waitFor(() => expect(errors).toEqual(['no floor']));
  expect(input.isRecording).toBe(true);
});

it('ends run() at a crash, and not at the error of an action handler', async () => {
  const [tab, errors] = [standInTab(), []];
  config.onUnhandledError = (error) => errors.push(error.message);
  const { devices, input } = rig();
  const world = simulation.start();
  input.onTick((state) => simulation.step(world, state));
  input.on('open', 'press', () => {
    throw new Error('no door');
  });
  input.run();
  devices.tap('Escape');
  [0, 17, 33].forEach(tab.frameAt);
  devices.press('Space');
  [67, 100, 133].forEach(tab.frameAt);
  await vi.waitFor(() => expect(errors).toEqual(['no door', 'no floor']));
  expect(world.steps).toBe(3);
});

it('runs no tick on a clock from outside until the error is thrown, and never swallows it', () => {
  const later = vi.spyOn(globalThis, 'queueMicrotask').mockImplementation(() => {});
  const { devices, world } = aboutToCrash();
  devices.wait(100).wait(100);
  expect(world.steps).toBe(3);
  expect(later.mock.calls[0][0]).toThrow('no floor');
});

it('stops a playback in the tick that throws', () => {
  const { devices, input } = rig();
  const tape = input.record();
  devices.press('Space').wait(200);
  const world = simulation.start();
  input.play(tape.recording());
  input.onTick((state) => simulation.step(world, state));
  expect(() => input.update(100)).toThrow('no floor');
  expect([world.steps, input.isPlaying]).toEqual([1, false]);
});
