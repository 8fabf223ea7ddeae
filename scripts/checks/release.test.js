// Holds today's build to the promises made with the release: its programs run, and its tapes verify.
import * as today from 'marblepad';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Subject } from 'rxjs';
import { beforeAll, describe, expect, it } from 'vitest';
import { anyPlay, gameMap, masterMap, menuMap, otherMap } from '../../test/support/busy-game.js';
import { forAll } from '../../test/support/properties.js';
import { run, runOrThrow } from './programs.js';
import { OUTDATED, RELEASE } from './release.js';

const FOLDER = resolve('build/release');
const vitest = (...args) =>
  run(FOLDER, process.execPath, 'node_modules/vitest/vitest.mjs', 'run', ...args);
let released;

beforeAll(async () => {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  runOrThrow('.', 'git', 'archive', '--output', join(FOLDER, 'release.tar'), RELEASE);
  runOrThrow(FOLDER, 'tar', '-xf', 'release.tar');
  for (const name of ['node_modules', 'dist', 'examples/engines/node_modules'])
    symlinkSync(resolve(name), join(FOLDER, name), 'junction');
  released = await import(join(FOLDER, 'src/index.ts'));
  // The release's tests import its entry points, which now lead to today's build.
  const { entryPoints } = await import(join(FOLDER, 'scripts/entry-points.js'));
  const shims = Object.entries(entryPoints).map(([name, source], index) => {
    writeFileSync(join(FOLDER, `entry${index}.ts`), `export * from './dist/esm/${source}.js';`);
    return [name, `entry${index}`];
  });
  const code = `export const entryPoints = ${JSON.stringify(Object.fromEntries(shims))};`;
  writeFileSync(join(FOLDER, 'scripts/entry-points.js'), code);
});

describe("on today's build", () => {
  const escape = (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  const current = `^(?!.*(${OUTDATED.map(({ name }) => escape(name)).join('|')})$)`;

  it.each(['node', 'chromium', 'browser'])("the release's tests pass: %s", (project) => {
    const { status, output } = vitest('--project', project, '--testNamePattern', current);
    expect(status, output).toBe(0);
  });

  it("the release's manual compiles and runs", () => {
    const { status, output } = vitest(
      '--config',
      'scripts/checks/vitest.config.js',
      'docs.test',
      '-t',
      'the manual',
    );
    expect(status, output).toBe(0);
  });

  it("the release's examples compile", () => {
    expect(run(FOLDER, 'npx', 'tsc', '-p', 'examples')).toMatchObject({ status: 0, output: '' });
  });
});

describe.each([60, 'variable'])("a controller's tape at %s ticks a second", (fps) => {
  const CALLS = [
    (input) => input.enter('menu'),
    (input) => input.setMap('game', otherMap),
    (input) => input.pause(),
    (input) => input.leave('menu'),
    (input) => input.resume(),
    (input) => input.addState('car', { map: { jump: ['KeyD'] }, claims: [] }).enter('car'),
    (input) => input.trigger('fire', 0.8),
    (input) => input.capture({ timeout: 40 }).subscribe(),
    () => undefined,
    (input) => input.removeState('car'),
    (input) => input.reset(),
  ];
  const simulationOf = (pad) => ({
    input: pad.controllerPipeline(gameMap, {
      fps,
      master: masterMap,
      states: { menu: { map: menuMap } },
      through: (clock) => pad.deriveAction('charged', 'fire', pad.longPress(60, clock)),
    }),
    start: () => null,
    step: (_, state) => state,
  });

  /** The bytes of a tape that starts in mid-run, with a checksum of every tick's whole state. */
  function recordWith(pad, { events }, calls) {
    const raw$ = new Subject();
    const input = pad.createController(simulationOf(pad).input, { devices: () => raw$ });
    let tape;
    input.onTick((state, tick) => tape?.checksum(tick, state));
    for (const [index, { time, event }] of events.entries()) {
      while (input.clock.now() < time) input.update(13);
      if (index === 4) tape = input.record();
      if (index % 3 === 0) calls[(index / 3) % calls.length](input);
      raw$.next(event);
    }
    tape ??= input.record();
    input.resume();
    input.update(40);
    return pad.orThrow(pad.encodeTape(tape.recording()));
  }
  const verify = (pad, bytes) =>
    pad.verifyReplay(pad.orThrow(pad.decodeTape(bytes)), simulationOf(pad));
  const play = anyPlay({ maxWait: 80, maxMoves: 100 });

  it('from the release verifies today', () =>
    forAll([play], (moves) => {
      expect(verify(today, recordWith(released, moves, CALLS))).toMatchObject({ ok: true });
    }));

  it('from today verifies in the release, unless two states share an action', () =>
    forAll([play], (moves) => {
      const calls = CALLS.filter((call) => !String(call).includes('car'));
      expect(verify(released, recordWith(today, moves, calls))).toMatchObject({ ok: true });
    }));

  it.each([{ resume: ['KeyW'] }, { players: today.localPlayers() }])(
    'that needs a newer reader is refused by the release as too new: %#',
    (more) => {
      const input = today.createController(gameMap, { fps, ...more });
      const recording = input.record().recording();
      for (const encode of [today.encodeTape, today.encodeJsonLines])
        expect(released.decodeRecording(today.orThrow(encode(recording))).left.fault).toBe(
          'too-new',
        );
    },
  );
});
