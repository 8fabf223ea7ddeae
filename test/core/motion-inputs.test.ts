import fc from 'fast-check';
import * as pad from 'marblepad';
import { frameCodec } from 'marblepad/net';
import { Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { collect } from '../support/lanes.js';
import { forAll } from '../support/properties.js';

const fireball = { steps: [2, 3, 6, 'P'], window: 15 };
const dragon = { steps: [6, 2, 3, 'P'], window: 15 };
const superFireball = { steps: [2, 3, 6, 2, 3, 6, 'P'], window: 30 };
const boom = { steps: [{ charge: 4, for: 45 }, 6, 'P'], gap: 10 };
const flash = { steps: [{ charge: 2, for: 45 }, 8, 'K'], gap: 10 };
const buster = { steps: [{ charge: 'P', for: 30 }] };
const options = { direction: 'move' };
const codec = frameCodec({ move: 'vector', P: 'button', K: 'button' });

/** A stick and two buttons, whose events go through `actionState`. */
function arcadeStick() {
  const [event$, tick$] = [new Subject(), new Subject()];
  const states = collect(event$.pipe(pad.actionState(tick$)));
  const down = new Set();
  const send = (action, value, rest) => {
    const phase = down.has(action) === value > 0 ? 'change' : value ? 'press' : 'release';
    if (value) down.add(action);
    else down.delete(action);
    event$.next({ action, phase, value, ...rest });
  };
  const tilt = (x, y) => send('move', Math.hypot(x, y), { x, y });
  return {
    event$,
    tick$,
    tilt,
    tick: () => (tick$.next(), states.at(-1)),
    /** A digit is a direction on the screen, `P` presses, `p` releases and `!` cancels all. */
    play(sign) {
      const [x, y] = [((sign - 1) % 3) - 1, 1 - Math.floor((sign - 1) / 3)];
      if (sign === '!') for (const action of [...down]) send(action, 0, { cancelled: true });
      else if (sign > 0) tilt(x / (Math.hypot(x, y) || 1), y / (Math.hypot(x, y) || 1));
      else if (/[PKpk]/.test(sign)) send(sign.toUpperCase(), +/[PK]/.test(sign));
    },
  };
}

/** Each word is a tick, `4*45` is 45 of them, and `<` turns the fighter left. Gives the moves made. */
function made(list, script, isAllowed?) {
  const [moves, stick] = [pad.motionInputs(list, options), arcadeStick()];
  const history = moves.start();
  let facing = 'right';
  return script.split(' ').flatMap((word) => {
    const [signs, count = 1] = word.split('*');
    if (signs.includes('<')) facing = 'left';
    [...signs].forEach(stick.play);
    const step = () => moves.step(history, stick.tick(), facing, isAllowed);
    return Array.from({ length: +count }, step).filter(Boolean);
  });
}

describe('a motion', () => {
  it('counts a direction before a button of the same tick', () =>
    expect(made({ fireball }, '2 3 P6')).toEqual(['fireball']));

  it('counts its window in ticks', () => {
    expect(made({ fireball }, '2*99 3 6*13 P')).toEqual(['fireball']);
    expect(made({ fireball }, '2*99 3 6*14 P')).toEqual([]);
  });

  it.each(['PK', 'KP', 'PpKk'])('is not lost when the last tick has %s', (both) => {
    const jab = { steps: ['K'], window: 1 };
    const strong = { steps: [2, 3, 6, 'K', 'P'], window: 15 };
    expect(made({ jab, fireball }, `2 3 6 ${both}`)).toEqual(['fireball']);
    expect(made({ fireball, jab }, `2 3 6 ${both}`)).toEqual(['fireball']);
    expect(made({ fireball, strong }, `2 3 6 ${both}`)).toEqual(['strong']);
  });

  it('gives the move listed first for a fireball out of a walk', () => {
    const script = '6*30 2 3 6 P';
    expect(made({ dragon, fireball }, script)).toEqual(['dragon']);
    expect(made({ fireball, dragon }, script)).toEqual(['fireball']);
    expect(made({ dragon: { ...dragon, strays: 0 }, fireball }, script)).toEqual(['fireball']);
  });

  it('gives the super, or the fireball with no meter', () => {
    const [list, script] = [{ fireball, superFireball }, '2 3 6 2 3 6 P'];
    expect(made(list, script)).toEqual(['superFireball']);
    expect(made(list, script, (move) => move !== 'superFireball')).toEqual(['fireball']);
  });

  it('keeps the input of a move that was refused', () => {
    const answers = [false, true];
    expect(made({ fireball }, '2 3 6 Pp P', () => answers.shift())).toEqual(['fireball']);
  });

  it('is read by the way the fighter faces at its last step', () => {
    expect(made({ fireball }, '2 1 <4 P')).toEqual(['fireball']);
    expect(made({ fireball }, '2 3 6 <P')).toEqual([]);
  });

  it.each(['2 3 6 ! 6 P', '2 3 6 P!', '4*45 ! 6 P', 'P*30 !', 'P*30 !P p'])(
    'is forgotten at the cancellation in %s',
    (script) => expect(made({ fireball, boom, buster }, script)).toEqual([]),
  );
});

describe('a charge', () => {
  const guile = { boom, flash };

  it.each([
    ['is full at exactly its time', '4*45 6P', ['boom']],
    ['is not full a tick sooner', '4*44 6P', []],
    ['lasts while the stick rolls', '4*15 1*15 7*15 6 P', ['boom']],
    ['starts again after neutral', '4*30 5 4*30 6 P', []],
    ['is kept for a moment', '4*45 5*9 6*9 P', ['boom']],
    ['is lost after the gap', '4*45 5*10 6P', []],
    ['is lost by walking forward', '4*45 6*10 P', []],
    ['is released up and back', '2*45 7K', ['flash']],
    ['is released by a roll over the top', '1*45 4 7 8 9 K', ['flash']],
    ['is used up by its move', '4*45 6 Pp 5 6 P', ['boom']],
    ['keeps down through a sonic boom', '1*45 3P 9K', ['boom', 'flash']],
    ['keeps back through a flash kick', '1*45 7K 7*20 6P', ['flash', 'boom']],
    ['keeps down when the sides change', '1*40 <*5 8K', ['flash']],
    ['loses back when the sides change', '4*40 < 6*10 4P', []],
    ['keeps back if the stick changes sides too', '4*40 <6*5 4P', ['boom']],
    ['is not earned by walking forward under a jump', '6*60 < 4P', []],
  ])('%s', (_, script, moves) => expect(made(guile, script)).toEqual(moves));

  it('lets a super build on the sonic boom that it cancels', () => {
    const hurricane = { steps: [{ charge: 4, for: 45 }, 6, 4, 6, 'P'], gap: 10 };
    expect(made({ boom, hurricane }, '1*45 6 Pp 4 6 P')).toEqual(['boom', 'hurricane']);
  });

  it('gives the highest level that a button has reached', () => {
    const full = { steps: [{ charge: 'P', for: 90 }] };
    expect(made({ buster, full }, 'P*29 p P*30 p P*90 p')).toEqual(['buster', 'full']);
  });

  it('does not count the time between two taps, and fires at a release and a press in one tick', () =>
    expect(made({ buster }, 'Pp 5*40 Pp P*30 pP p')).toEqual(['buster']));
});

describe('the history', () => {
  const list = {
    dragon,
    fireball,
    dash: { steps: [6, 5, 6], gap: 6 },
    chain: { steps: ['P', 'P', 'K'], gap: 8 },
    boom: { steps: [{ charge: 4, for: 4 }, 6, 'P'], gap: 6 },
    buster: { steps: [{ charge: 'K', for: 5 }] },
  };
  const moves = pad.motionInputs(list, options);
  const sign = fc.constantFrom(...'12233445666789PPPpppKKkk..<>!');
  const script = (tick) => fc.array(tick, { minLength: 60, maxLength: 200 });
  const turned = (facing, signs) =>
    signs.includes('<') ? 'left' : signs.includes('>') ? 'right' : facing;

  it('gives what sequences gives in ticks, for one change a tick', () => {
    const seen = new Set();
    const play = (signs) => {
      const [stick, facing$, history] = [arcadeStick(), new Subject(), moves.start()];
      const piped = collect(
        stick.event$.pipe(
          pad.inTicks(stick.tick$, (t) => pad.sequences(list, t, { ...options, facing: facing$ })),
          pad.ofAction(...Object.keys(list)),
          pad.ofPhase('press'),
        ),
      );
      let facing = 'right';
      for (const one of signs) {
        facing$.next((facing = turned(facing, one)));
        stick.play(one);
        const move = moves.step(history, stick.tick(), facing);
        expect(piped.splice(0).map(({ action }) => action)).toEqual(move ? [move] : []);
        if (move) seen.add(move);
      }
    };
    forAll([script(sign)], play, 400);
    expect([...seen].sort()).toEqual(Object.keys(list).sort());
  });

  it('goes on the same from a clone or from JSON at any tick, and through frameCodec', () =>
    forAll([script(fc.array(sign, { maxLength: 3 }))], (ticks) => {
      const [stick, history] = [arcadeStick(), moves.start()];
      let facing = 'right';
      for (const signs of ticks) {
        facing = turned(facing, signs);
        signs.forEach(stick.play);
        const state = stick.tick();
        const [clone, parsed] = [structuredClone(history), JSON.parse(JSON.stringify(history))];
        const move = moves.step(history, state, facing);
        expect(moves.step(clone, codec.decode(codec.encode(state)), facing)).toBe(move);
        expect(moves.step(parsed, state, facing)).toBe(move);
        expect([clone, parsed]).toStrictEqual([history, history]);
      }
    }));

  it('reads a stick on the borders of its directions the same through frameCodec', () => {
    const [stick, local, online] = [arcadeStick(), moves.start(), moves.start()];
    for (const length of [1, 0.7])
      for (let at = -5000; at < 5000; at++) {
        const angle = (Math.abs(at) / 2500) * Math.PI;
        stick.tilt(length * Math.cos(angle), length * Math.sin(angle));
        const state = stick.tick();
        moves.step(local, state);
        moves.step(online, codec.decode(codec.encode(state)));
        expect(online.direction).toBe(local.direction);
      }
  });

  it('stays small while the player mashes, even with an endless window', () => {
    const endless = pad.motionInputs({ ...list, slow: { ...fireball, window: 1e9 } }, options);
    const [stick, history] = [arcadeStick(), endless.start()];
    for (let tick = 0; tick < 5000; tick++) {
      [...`${(tick % 9) + 1}PpKk`].forEach(stick.play);
      endless.step(history, stick.tick());
      expect(history.tokens.length).toBeLessThan(50);
    }
  });
});

describe('nonsense', () => {
  const of = (steps, rest = { gap: 5 }) => pad.motionInputs({ a: { steps, ...rest } }, options);
  const { start, step } = of(['P']);

  it.each([
    ['the moves must be an object, but is undefined', () => pad.motionInputs()],
    ['a must be an object with steps, but is [2,"P"]', () => pad.motionInputs({ a: [2, 'P'] })],
    ['a: gap must be a whole number ≥ 1, but is 0.5', () => of(['P'], { gap: 0.5 })],
    ['a: for must be a whole number ≥ 1, but is undefined', () => of([{ charge: 4 }, 6])],
    ['a: a charge must be the first step, but is step 2', () => of([6, { charge: 4, for: 9 }])],
    ['a: charge must be other than neutral, but is 5', () => of([{ charge: 5, for: 9 }])],
    ['a: a direction must be from 1 to 9, but is 0', () => of([{ charge: 0, for: 9 }])],
    ['boom has directions, so the option direction must', () => pad.motionInputs({ boom })],
    ['the history must be from start()', () => step(undefined, arcadeStick().tick())],
    ["the input must be a tick's state", () => step(start(), undefined)],
    ['isAllowed must be a function', () => step(start(), arcadeStick().tick(), 'left', ['a'])],
    ['facing must be one of left, right, but is -1', () => step(start(), arcadeStick().tick(), -1)],
  ])('throws that %s', (message, call) => {
    expect(call).toThrow(RangeError);
    expect(call).toThrow(`motionInputs: ${message}`);
  });
});
