import fc from 'fast-check';
import * as pad from 'marblepad';
import {
  advanceTimers,
  checkDeterminism,
  createTimers,
  deterministic,
  repeatTimer,
  setTimer,
} from 'marblepad/determinism';
import { frameCodec, matchSimulation } from 'marblepad/net';
import { map, NEVER } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { counting, tapeOf } from '../support/counting-game.js';
import { recordingOf } from '../support/lanes.js';
import { forAll } from '../support/properties.js';
import { play, seed } from './support.js';

const { input } = counting();
const tape = { ...tapeOf(2000), startup: seed(1) };
const plain = (world) => JSON.parse(JSON.stringify(world));

class Scorer {
  score = 0;
  add = () => this.score++;
}
const clone = ({ scorer, ...rest }) => ({
  ...structuredClone(rest),
  scorer: Object.assign(new Scorer(), { score: scorer.score }),
});

/** Each calls back `times` times, and holds something that no clone can reach. */
const callbacks = {
  'counts in its own variable'(world) {
    let n = 0;
    return () => (world.hp -= ++n);
  },
  'pushes an enemy made earlier'(world) {
    const enemy = { x: 1 };
    return () => (world.enemies = [enemy]);
  },
  'calls an arrow-function field': (world) => () => world.scorer.add(),
};

/** In each `[tick, kind, times]`, a callback starts to be called every 100 ticks. */
function gameOf(bursts) {
  const startBursts = (world, tick) => {
    for (const [at, kind, times] of bursts) {
      if (at !== tick) continue;
      let left = times;
      const call = callbacks[kind](world);
      const id = setInterval(() => (call(), --left || clearInterval(id)), 1000);
    }
  };
  const game = {
    steps: 0,
    input,
    start() {
      const world = { hp: 100, luck: 0, enemies: [], scorer: new Scorer(), timers: createTimers() };
      repeatTimer(world.timers, 70, { gain: 1 });
      startBursts(world, 0);
      return world;
    },
    step(world, state, tick) {
      game.steps++;
      for (const enemy of world.enemies) enemy.x++;
      if (state.justPressed('jump')) setTimer(world.timers, 130, { gain: Math.random() });
      advanceTimers(world.timers, 1, ({ gain }) => (world.luck += gain * performance.now()));
      startBursts(world, tick);
    },
    clone,
  };
  return game;
}

function straight(game, tick, recording = tape) {
  const replay = new pad.Replay(recording, { ...game, clone: undefined });
  replay.seek(tick);
  return plain(replay.state);
}

describe('a seek equals a straight run', () => {
  const wrappers = {
    alone: (game) => game,
    'under checkDeterminism': checkDeterminism,
    'inside another world': (game) => ({
      input,
      start: (startup) => ({ level: game.start(startup) }),
      step: ({ level }, state, tick) => game.step(level, state, tick),
      clone: ({ level }) => ({ level: game.clone(level) }),
    }),
  };

  describe.each(Object.keys(wrappers))('%s', (name) => {
    it.each(Object.keys(callbacks))('where a timer %s', (kind) => {
      const game = wrappers[name](deterministic(gameOf([[550, kind, 99]])));
      const replay = new pad.Replay(tape, game);
      replay.seek(800);
      replay.seek(700);
      expect(plain(replay.state)).toEqual(straight(game, 700));
    });
  });

  it('after any seeks, rewinds, slices, loops and takeovers, with few copies', () => {
    const burst = fc.tuple(
      fc.oneof(fc.nat(1900), fc.constantFrom(0, 599, 600)),
      fc.constantFrom(...Object.keys(callbacks)),
      fc.integer({ min: 1, max: 8 }),
    );
    const move = fc.tuple(
      fc.constantFrom('seek', 'seek', 'rewind', 'slices', 'play', 'take'),
      fc.nat(2000),
    );
    forAll(
      [fc.array(burst, { maxLength: 3 }), fc.array(move, { minLength: 3, maxLength: 6 })],
      (bursts, moves) => {
        const game = deterministic(gameOf(bursts));
        const [replay, clock] = [new pad.Replay(tape, game, { maxCopies: 2 }), new pad.GameClock()];
        replay.loop = true;
        for (const [name, n] of moves) {
          if (name === 'slices') {
            replay.seekInSlices(n, clock).subscribe();
            clock.advanceBy(1);
          } else if (name === 'play') replay.advanceBy(n * 5);
          else if (name === 'take') replay.takeOver(NEVER);
          else replay[name](n);
          expect(plain(replay.state)).toEqual(straight(game, replay.tick, replay.recording()));
        }
      },
      40,
    );
  });

  it.each([
    [
      'changes its frame',
      map((state) => ({ presses: [...state.events] })),
      (frame) => frame.presses.splice(0).length,
    ],
    [
      'is given one object again and again',
      (state$) => {
        const frame = {};
        return state$.pipe(map((state) => Object.assign(frame, { value: state.value('jump') })));
      },
      (frame) => frame.value,
    ],
  ])('where a step %s', (_, operator, read) => {
    const game = counting({
      input: (raw$, clock) => input(raw$, clock).pipe(operator),
      step: (world, frame) => void (world.sum += read(frame)),
    });
    const replay = new pad.Replay(tape, game);
    replay.seek(800);
    replay.seek(730);
    expect(plain(replay.state)).toEqual(straight(game, 730));
  });

  it.each([
    ['with callback timers', { clone: (world) => ({ ...world }) }],
    ['for lockstep, with no clone', {}],
  ])('in the tape of a match %s', (_, more) => {
    function start() {
      const world = { sum: 0 };
      let n = 0;
      setInterval(() => (world.sum += ++n), 1000);
      return world;
    }
    const codec = frameCodec({ jump: 'button' });
    const game = matchSimulation(deterministic({ start, step() {}, ...more }), { codec, seats: 1 });
    const replay = new pad.Replay(recordingOf(20_000), game);
    replay.seek(800);
    replay.seek(700);
    expect(replay.state).toEqual({ sum: 66 });
  });
});

describe('the work of a seek back', () => {
  function stepsTo(bursts, ticks) {
    const rules = gameOf(bursts);
    const replay = new pad.Replay(tape, deterministic(rules));
    replay.seek(Infinity);
    return ticks.map((tick) => ((rules.steps = 0), replay.seek(tick), rules.steps));
  }
  const [kind] = Object.keys(callbacks);

  it('is under 600 steps with timers that are data', () =>
    expect(stepsTo([], [1999, 1799, 700])).toEqual([199, 599, 100]));

  it('starts at the first tick after a callback timer, or before it', () =>
    expect(stepsTo([[550, kind, 2]], [1300, 760, 749])).toEqual([100, 10, 749]));

  it('starts at the start if one is always pending', () =>
    expect(stepsTo([[0, kind, 99]], [1300])).toEqual([1300]));
});

describe("a user's own clone", () => {
  const game = deterministic({
    input,
    start: () => ({ rolls: [] }),
    step(world, _, tick) {
      world.rolls.push(Math.random(), crypto.randomUUID(), Date.now());
      if (tick === 2) setTimeout(() => world.rolls.push('late'), 30);
    },
    clone: (world) => structuredClone(world),
  });

  it('is refused while a callback timer is pending, and harms nothing', () => {
    const world = play(game, game.start(seed(1)), 3);
    expect(() => game.clone(world)).toThrow(/setTimeout \(30 ms\) is pending.*createTimers/);
    expect(play(game, world, 5, 3)).toEqual(play(game, game.start(seed(1)), 8));
  });

  it('goes on by itself otherwise', () => {
    const world = play(game, game.start(seed(1)), 5);
    expect(play(game, game.clone(world), 5, 5)).toEqual(play(game, world, 5, 5));
  });

  it("still shows a replay the game's own error", () => {
    const broken = deterministic({ ...gameOf([]), clone: () => JSON.parse('{') });
    expect(() => new pad.Replay(tape, broken)).toThrow(SyntaxError);
  });
});

describe('a step that returns a new world', () => {
  const INITIAL = { sum: 0 };
  const rules = {
    input,
    start: () => INITIAL,
    step: (world, _, tick) =>
      tick % 900 === 0
        ? INITIAL
        : tick % 7
          ? world
          : { sum: world.sum + Math.random() + Date.now() },
    clone: (world) => world,
  };
  const alone = (n, ticks) => {
    const game = deterministic(rules);
    return play(game, game.start(seed(n)), ticks);
  };

  it('seeks though its clone is the same object', () => {
    const replay = new pad.Replay(tape, deterministic(rules));
    for (const tick of [1300, 700, 20, 1250]) {
      replay.seek(tick);
      expect(replay.state).toEqual(alone(1, tick));
    }
  });

  it('keeps two runs apart though both come to one constant', () => {
    const game = deterministic(rules);
    let worlds = [1, 2].map((n) => play(game, game.start(seed(n)), 10));
    for (let tick = 10; tick < 920; tick++)
      worlds = worlds.map((world) => play(game, world, 1, tick));
    expect(worlds).toEqual([alone(1, 920), alone(2, 920)]);
  });

  it.each([1, 2])('is refused if two runs start at once from one object: seed %i', (other) => {
    const game = deterministic(rules);
    const [live] = [1, other].map((n) => game.start(seed(n)));
    expect(() => play(game, live, 10)).toThrow('what start returns must be a new object each time');
  });

  it('may be an instance that is its own clone, unless a step returns it again', () => {
    class Total {
      #sum;
      constructor(sum) {
        this.#sum = sum;
      }
      plus = (more) => new Total(this.#sum + more);
      toJSON = () => this.#sum;
    }
    const gameWith = (step) => deterministic({ ...rules, start: () => new Total(0), step });
    const game = gameWith((world) => world.plus(Math.random()));
    const replay = new pad.Replay(tape, game);
    replay.seek(800);
    replay.seek(700);
    expect(plain(replay.state)).toEqual(straight(game, 700));
    const idle = new pad.Replay(
      tape,
      gameWith((world) => world),
    );
    expect(() => idle.seek(1)).toThrow('what clone returns must be a new object');
  });

  it('cannot run on twice from a world with a callback timer', () => {
    const game = deterministic({
      input,
      start: () => (setInterval(() => {}, 9), {}),
      step: () => ({}),
    });
    const world = game.start(seed(1));
    play(game, world, 3);
    expect(() => play(game, world, 1)).toThrow(/stepped before.*createTimers/);
  });
});

it('keeps the timers of a world whose step has thrown', () => {
  const game = deterministic({
    input,
    start() {
      const world = { rung: 0 };
      setInterval(() => world.rung++, 10);
      return world;
    },
    step: (_world, _state, tick) => expect(tick).not.toBe(2) && undefined,
  });
  const world = game.start(seed(1));
  expect(() => play(game, world, 2)).toThrow('not to be 2');
  expect(play(game, world, 3, 2).rung).toBe(5);
});
