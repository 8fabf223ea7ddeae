// Records scripted play with a release's packed build, as samples that every later one must replay.
// Usage: node scripts/freeze-recordings.js PROJECT_WITH_THAT_RELEASE_INSTALLED test/fixtures/releases/NAME
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { matchActions, matchGame, releaseGames } from '../test/support/release-games.js';

const [project, folder] = process.argv.slice(2);
const require = createRequire(resolve(project, 'package.json'));
const lib = require('marblepad');
const { VirtualDevices } = require('marblepad/marbles');
const outcomes = {};

function freeze(name, tape, outcome) {
  const recording = tape.recording();
  writeFileSync(join(folder, `${name}.tape`), lib.orThrow(lib.encodeTape(recording)));
  writeFileSync(join(folder, `${name}.jsonl`), lib.orThrow(lib.encodeJsonLines(recording)));
  outcomes[name] = outcome;
}

function recordGame(name, { game: gameOf, play }) {
  const [game, devices, tape] = [gameOf(lib), new VirtualDevices(), lib.memoryTape({ fps: 60 })];
  const { clock, raw$ } = devices;
  const controller = name.startsWith('pipe-')
    ? undefined
    : lib.createController(game.input, { clock, devices: () => raw$ });
  const world = game.start();
  let tick = 0;
  const step = (state) => {
    game.step(world, state, ++tick);
    tape.checksum(tick, world, tick === 1 ? lib.keptState?.(world) : undefined);
  };
  const record = () => {
    if (!controller) return game.input(raw$.pipe(lib.record(tape, clock)), clock).subscribe(step);
    controller.record(tape);
    controller.onTick(step);
  };
  play(devices, { lib, controller, record });
  freeze(name, tape, game.outcomeOf(world));
}

function recordMatch({ frameCodec, rollback, simulatedNetwork }) {
  const [devices, tape] = [new VirtualDevices(), lib.memoryTape()];
  const { clock, raw$ } = devices;
  const network = simulatedNetwork(clock, { seed: 1, latency: 40, jitter: 10, loss: 0.1 });
  const options = { codec: frameCodec(matchActions), scheduler: clock, checksumEvery: 10 };
  let outcome;
  const machines = ['KeyA', 'KeyB'].map((key, machine) =>
    lib
      .createController({ run: [`PadAxis${machine}`], jump: [key] }, { clock, devices: () => raw$ })
      .state$.pipe(
        rollback(matchGame, {
          ...options,
          seats: network.seatsOf(machine, [0, 1]),
          ...(machine === 0 && { tape }),
        }),
      )
      .subscribe(({ world: { places, jumps } }) => (outcome = { places, jumps })),
  );
  devices.waitTicks(30).tap('KeyB').set('PadAxis0', 0.5).waitTicks(20).tap('KeyA');
  devices.set('PadAxis0', 0).tap('KeyB').waitTicks(40);
  for (const machine of machines) machine.unsubscribe();
  freeze('match', tape, outcome);
}

mkdirSync(folder, { recursive: true });
for (const [name, entry] of Object.entries(releaseGames))
  if (!entry.needs || entry.needs in lib) recordGame(name, entry);
if ('./net' in require('marblepad/package.json').exports) recordMatch(require('marblepad/net'));
writeFileSync(join(folder, 'outcomes.json'), `${JSON.stringify(outcomes, null, 2)}\n`);
