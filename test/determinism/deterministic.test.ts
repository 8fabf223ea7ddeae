import * as pad from 'marblepad';
import { checkDeterminism, deterministic, importDeterministic, sin } from 'marblepad/determinism';
import { assertDeterministic } from 'marblepad/marbles';
import { describe, expect, it, vi } from 'vitest';
import { recordingOf } from '../support/lanes.js';
import { game as map, rig } from '../support/rig.js';

const seed = (n) => pad.encodeStartup({ seed: n });
const globals = () => [
  Math.random,
  Math.sin,
  Math.pow,
  Date,
  Date.now,
  performance.now,
  setTimeout,
  setInterval,
  clearTimeout,
  clearInterval,
];

function play(game, world, ticks, from = 0) {
  for (let tick = from + 1; tick <= from + ticks; tick++)
    world = game.step(world, undefined, tick) ?? world;
  return world;
}

/** Written as people do: its timers hold the world, and things inside it. */
const shooter = {
  input: pad.controllerPipeline(map),
  start() {
    const world = { enemies: [], byId: new Map(), heat: new Float64Array(2), log: [] };
    setInterval(() => {
      const enemy = { id: Date.now(), x: Math.random(), isAngry: false };
      world.enemies.push(enemy);
      world.byId.set(enemy.id, enemy);
      setTimeout(() => world.enemies.splice(world.enemies.indexOf(enemy), 1), 900);
    }, 250);
    return world;
  },
  step(world) {
    const { enemies, heat } = world;
    for (const enemy of enemies) enemy.x += Math.sin(performance.now()) * (enemy.isAngry ? 2 : 1);
    const [first] = enemies.slice(-1);
    if (first && Math.random() < 0.2)
      setTimeout(() => (heat[0] += +(first.isAngry = !first.isAngry)), 120);
    if (world.byId.size > 6) world.byId.delete(world.byId.keys().next().value);
  },
  clone: (world) => structuredClone(world),
};

describe('a deterministic game', () => {
  const game = deterministic(shooter);

  it('is the same for one seed, and differs for another', () => {
    const [first, again, other] = [1, 1, 2].map((n) => play(game, game.start(seed(n)), 200));
    expect(again).toEqual(first);
    expect(other.enemies[0].x).not.toBe(first.enemies[0].x);
  });

  it('is not disturbed by a ghost beside it', () => {
    const [live, ghost] = [1, 2].map((n) => game.start(seed(n)));
    for (let tick = 0; tick < 200; tick++)
      [live, ghost].forEach((world) => play(game, world, 1, tick));
    expect(live).toEqual(play(game, game.start(seed(1)), 200));
  });

  it('holds through seeking', () => {
    const replay = new pad.Replay({ ...recordingOf(30_000), startup: seed(1) }, game);
    for (const tick of [1700, 650, 1300, 10]) {
      replay.seek(tick);
      expect(replay.state).toEqual(play(game, game.start(seed(1)), tick));
    }
  });

  it('leaves the old world of a step that returns a new one as it was', () => {
    const pure = deterministic({ start: () => ({}), step: () => ({ roll: Math.random() }) });
    const start = pure.start(seed(1));
    expect(play(pure, start, 3)).toEqual(play(pure, start, 3));
    expect(play(pure, start, 3)).not.toEqual(play(pure, start, 2));
  });

  it('fires timers in order on game time, with their arguments, unless they are cleared', () => {
    const timed = deterministic(
      {
        start() {
          const seen = [];
          const note = (name) => seen.push(`${name} ${performance.now()} ${+new Date()}`);
          const every = setInterval(note, 40, 'every');
          setTimeout(() => clearInterval(every), 100);
          setTimeout(note, 40, 'once');
          clearTimeout(setTimeout(note, 10, 'never'));
          return seen;
        },
        step() {},
      },
      { epoch: 1000 },
    );
    expect(play(timed, timed.start(seed(1)), 20)).toEqual([
      'every 40 1040',
      'once 40 1040',
      'every 80 1080',
    ]);
  });

  it.each([60, 'variable'])(
    'stops its time in a pause, live and replayed, at %s ticks a second',
    (fps) => {
      const timed = deterministic({
        input: pad.controllerPipeline(map, { fps }),
        start: () => [],
        step: (times) => void times.push(performance.now()),
      });
      const { input } = rig({ fps });
      const [tape, times] = [input.record(), timed.start(new Uint8Array())];
      input.onTick((state, tick, ms) => timed.step(times, state, tick, ms));
      const frames = (count) =>
        Array.from({ length: count }, () => input.update(fps === 60 ? 1000 / 60 : 25));
      frames(2);
      input.pause();
      frames(10);
      input.resume();
      frames(2);
      input.stop();
      expect(times).toEqual(fps === 60 ? [17, 33, 50, 67] : [25, 50, 75, 100]);
      const replay = new pad.Replay(tape.recording(), timed);
      replay.seek(Infinity);
      expect(replay.state).toEqual(times);
    },
  );

  it('gives the page its own functions back, even after a throw or a step within a step', () => {
    const before = globals();
    const inner = game.start(seed(1));
    const outer = deterministic({
      start: () => ({}),
      step() {
        play(game, inner, 3);
        throw new Error(
          `${performance.now()} ${Math.sin === sin} ${new Date(5) instanceof before[3]}`,
        );
      },
    });
    expect(() => play(outer, outer.start(seed(1)), 1)).toThrow('17 true true');
    expect(globals().filter((now, at) => now !== before[at])).toEqual([]);
  });

  it("reaches a library that keeps Math's functions, which are the page's outside a step", async () => {
    const library = await importDeterministic(async () => ({
      sin: Math.sin,
      random: Math.random,
      later: setTimeout,
    }));
    const user = deterministic({ start: () => ({ roll: library.random() }), step() {} });
    expect([library.sin, user.start(seed(1))]).toEqual([sin, user.start(seed(1))]);
    expect(library.random()).not.toBe(library.random());
    await new Promise((resolve) => library.later(resolve, 1));
  });

  it.each([
    [() => deterministic({}), 'an object with start and step'],
    [() => deterministic({ start: () => 0, step() {} }).start(seed(1)), 'as an object'],
    [
      () => deterministic({ start: async () => ({}), step() {} }).start(seed(1)),
      'start returned a promise',
    ],
    [() => game.step({}, undefined, 1), 'this world is not from'],
  ])('names a misuse: %#', (misuse, message) => expect(misuse).toThrow(message));
});

describe('a game that is not wrapped', () => {
  it.each([
    ['Math.random', () => Math.random()],
    ['Date.now', () => Math.hypot(1, Date.now())],
    ['Math.cos', () => Math.cos(1)],
    ['new Date()', () => new Date()],
    ['setTimeout', () => setTimeout(vi.fn())],
  ])('is told of its first call, %s, with the stack', (name, call) => {
    const before = globals();
    function spawnEnemy() {
      try {
        call();
      } catch {
        // A game that swallows errors is still told.
      }
    }
    const checked = checkDeterminism({
      start: () => ({}),
      step: (world, input, tick) => void (tick === 3 && spawnEnemy()),
    });
    expect(() => play(checked, checked.start(seed(1)), 5)).toThrow(
      expect.objectContaining({
        message: expect.stringContaining(`At tick 3, step called ${name},`),
        stack: expect.stringContaining('spawnEnemy'),
      }),
    );
    expect(globals()).toEqual(before);
  });

  it('has the field named by assertDeterministic', () => {
    const step = (world, _, tick) => void (tick === 4 && (world.entities[1].vx = Math.random()));
    const game = {
      input: shooter.input,
      start: () => ({ entities: [{ vx: 0 }, { vx: 0 }] }),
      step,
    };
    expect(() => assertDeterministic(recordingOf(200), game)).toThrow(
      /tick 4\. entities\[1\]\.vx was 0\.\d+, and is 0\.\d+\./,
    );
    assertDeterministic(recordingOf(200), deterministic(game));
  });
});
