import fc from 'fast-check';
import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import {
  anyPlay,
  gameMap,
  interactions,
  masterMap,
  menuMap,
  otherMap,
} from '../support/busy-game.js';
import { forAll } from '../support/properties.js';
import { brief, game, rig } from '../support/rig.js';

const options = { master: masterMap, states: { menu: { map: menuMap } }, through: interactions };

/** What a DOM button, a bot or the controls menu might do between two events. */
const DEEDS = {
  open: (input) => input.enter('menu'),
  close: (input) => input.leave('menu'),
  rebind: (input) => input.setMap('game', otherMap),
  restore: (input) => input.setMap('game', gameMap),
  pause: (input) => input.pause(),
  resume: (input) => input.resume(),
  trigger: (input) => input.trigger('fire', 0.8),
  release: (input) => input.release('fire'),
  reset: (input) => input.reset(),
  capture: (input) => input.capture({ timeout: 90 }).subscribe(),
};
const deeds = fc.array(fc.constantFrom(...Object.keys(DEEDS), ...Array(20).fill('')), {
  minLength: 5,
});

/** Plays live, starting to record at event number `from`. The game itself also changes states. */
function recordedRun(fps, { events }, doings, from) {
  const raw$ = new Subject();
  const input = pad.createController(gameMap, { ...options, fps, devices: () => raw$ });
  const [states, all] = [[], []];
  input.on('menu', 'press', () => input[input.isEntered('menu') ? 'leave' : 'enter']('menu'));
  input.onTick((state) => {
    states.push(JSON.stringify(state));
    if (state.justPressed('charged')) input.enter('menu');
  });
  input.action$.subscribe((event) => all.push(event));
  let [tape, time] = [undefined, 0];
  for (const [index, timed] of [...events, { time: 0 }].entries()) {
    for (; time < timed.time; time += 13) input.update(13);
    if (index === Math.min(from, events.length)) {
      tape = input.record();
      states.length = 0;
    }
    DEEDS[doings[index % doings.length]]?.(input);
    if (timed.event) raw$.next(timed.event);
  }
  input.resume();
  input.update(40);
  input.stop();
  const recording = pad.orThrow(pad.decodeTape(pad.orThrow(pad.encodeTape(tape.recording()))));
  return { input, raw$, states, recording, all };
}

describe.each([60, 'variable'])('at %s ticks a second', (fps) => {
  const runs = [anyPlay({ maxWait: 150 }), deeds, fc.nat(20)];

  it('replays exactly in a test, whenever it began and whatever code did meanwhile', () =>
    forAll(runs, (play, doings, from) => {
      const { states, recording } = recordedRun(fps, play, doings, from);
      const { outputs } = runReplay(recording, {
        input: pad.controllerPipeline(gameMap, { ...options, fps }),
      });
      expect(outputs.slice(0, states.length).map(({ event }) => JSON.stringify(event))).toEqual(
        states,
      );
    }));

  it('plays back exactly in the game, while the player goes on pressing keys', () =>
    forAll(
      runs,
      (play, doings, from) => {
        const { input, raw$, states, recording } = recordedRun(fps, play, doings, from);
        const live = states.splice(0);
        input.play(recording);
        for (let frame = 0; input.isPlaying; frame++) {
          raw$.next({ device: 'keyboard', control: 'KeyA', value: frame % 2 });
          input.update(20);
        }
        expect(states.slice(0, live.length)).toEqual(live);
      },
      60,
    ));

  it('pairs every press with a release across the start of a recording', () =>
    forAll([anyPlay({ endAtRest: true }), deeds, fc.nat(20)], (play, doings, from) => {
      const { input, all } = recordedRun(fps, play, doings, from);
      input.reset();
      for (const action of new Set(all.map((event) => event.action))) {
        const edges = all.filter((event) => event.action === action).map(({ phase }) => phase[0]);
        expect(`${action}:${edges.join('').replaceAll('c', '')}`).toMatch(/:(pr)*$/);
      }
    }));
});

it('starts a replay with the key down that was held when recording began', () => {
  const { devices, input, states } = rig();
  devices.press('KeyD').wait(25);
  const tape = input.record();
  devices.wait(17).release('KeyD').wait(17);
  const { outputs } = runReplay(tape.recording(), { input: pad.controllerPipeline(game) });
  expect(outputs.map(({ event }) => event)).toEqual(states.slice(1));
  expect(states.slice(1).map((state) => [state.pressed('steer'), state.events.map(brief)])).toEqual(
    [
      [true, []],
      [false, ['steer release']],
    ],
  );
});

it("keeps live input out of a playback, except the master state's, and leaves nothing held", async () => {
  const { devices, input, heard } = rig();
  const tape = input.record();
  devices.press('KeyD').tap('F2').waitTicks(9).release('KeyD');
  input.stop();
  heard();

  const ended = input.play(tape.recording());
  input.on('shot', 'press', () => input.stop());
  devices.waitTicks().press('Space').waitTicks().press('F2');
  await ended;
  devices.release('Space').waitTicks();
  expect(heard()).toEqual(['steer press', 'shot press', 'steer playback']);
  expect(input.state.justCancelled('steer')).toBe(true);
});

it('does not bring a cancelled key back by starting to record', () => {
  const { devices, input, heard } = rig();
  devices.press('Space');
  input.reset();
  input.record();
  devices.waitTicks();
  expect(input.state.pressed('jump')).toBe(false);
  devices.release('Space').press('Space');
  expect(heard()).toEqual(['jump press', 'jump layer', 'jump press']);
});
