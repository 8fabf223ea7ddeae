// Four people's real play through one controller. Usage: npm run check:multiplayer -- FOLDER
import * as pad from 'marblepad';
import { join } from 'node:path';
import { Subject } from 'rxjs';
import { expect, it } from 'vitest';
import { loadPlay, playMap } from './play-files.js';

const { events, duration } = loadPlay(join(process.env.CHECK_FOLDER, 'melee-four-players.jsonl'));
const BUTTONS = { A: 'PadSouth', B: 'PadWest', X: 'PadEast', Y: 'PadNorth', Z: 'PadRightBumper' };
// They join out of the order of their slots.
const PADS = ['pad2', 'pad0', 'pad3', 'pad1'];

const simulation = {
  input: pad.controllerPipeline(playMap, { players: pad.localPlayers({ join: ['PadStart'] }) }),
  start: () =>
    PADS.map(() => ({
      x: 0,
      presses: Object.fromEntries(Object.keys(BUTTONS).map((name) => [name, 0])),
    })),
  step(world, state) {
    for (const number of state.players)
      world[number - 1].x += state.player(number).vector('move').x;
    for (const { player, action, phase } of state.events)
      if (phase === 'press' && action in BUTTONS) world[player - 1].presses[action]++;
  },
};

it("counts each player's presses, on a tape that verifies", () => {
  const raw$ = new Subject();
  const controller = pad.createController(simulation.input, { devices: () => raw$ });
  const [tape, world] = [controller.record(), simulation.start()];
  controller.onTick((state, tick) => {
    simulation.step(world, state);
    tape.checksum(tick, world);
  });
  for (const device of PADS)
    for (const value of [1, 0]) raw$.next({ device, control: 'PadStart', value });
  for (const { time, event } of events) {
    controller.clock.advanceTo(time);
    raw$.next(event);
  }
  controller.clock.advanceTo(duration + 20);

  const pressesOf = (device) =>
    Object.entries(BUTTONS).map(([name, control]) => [
      name,
      events.filter(
        ({ event }) => event.device === device && event.control === control && event.value,
      ).length,
    ]);
  expect(world.map(({ presses }) => Object.entries(presses))).toEqual(PADS.map(pressesOf));
  expect(Math.min(...world.map(({ presses }) => presses.A))).toBeGreaterThan(10);
  const recording = pad.orThrow(pad.decodeTape(pad.orThrow(pad.encodeTape(tape.recording()))));
  expect(pad.verifyReplay(recording, simulation)).toMatchObject({ ok: true, checked: 8867 });
});
