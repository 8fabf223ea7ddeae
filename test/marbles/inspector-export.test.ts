import fc from 'fast-check';
import * as marblepad from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
import { arbitraryRecording } from 'marblepad/marbles/fast-check';
import { noop, pipe } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { History, MOST_HAPPENINGS } from '../../src/inspector/history.js';
import { Lanes, MOST_LANES } from '../../src/inspector/lanes.js';
import { marbleTestText } from '../../src/inspector/marble-test-text.js';
import { ShadowPlayer } from '../../src/inspector/shadow-player.js';
import { forAll } from '../support/properties.js';

const { chord, inputMap, stick } = marblepad;
const map = inputMap({
  jump: 'Space',
  save: chord('Control', 'KeyS'),
  down: 'KeyS',
  move: stick('PadLeftStick'),
});
const layer = (name, fields) => ({
  name,
  priority: 0,
  isActive: true,
  suppressSubsets: true,
  map,
  ...fields,
});
const press = (control, value = 1) => ({ device: 'keyboard', control, value });

function runTest(text) {
  const scope = { ...marblepad, marbleTest, pipe, it: (_, body) => body() };
  new Function(...Object.keys(scope), text.replace(/^import .*/gm, ''))(...Object.values(scope));
}

function textOf(happenings, span = 5000, threshold = {}) {
  const player = new ShadowPlayer(span, { threshold }, noop);
  for (const { time, event, layers } of happenings) {
    if (event) player.input(time, event);
    else player.setLayers(time, layers);
  }
  const takes = player.play.excerpts().map((excerpt) => ({ player: 0, excerpt }));
  return marbleTestText(takes, threshold);
}

describe('the test that the inspector copies', () => {
  const start = { time: -1e6, layers: [layer('game')] };

  it('is short for a plain map, and can fail', () => {
    const text = textOf([
      { ...start, layers: [layer('game', { map: inputMap({ jump: 'Space' }) })] },
      { time: 0, event: press('Space') },
      { time: 1, event: press('Space', 0) },
      { time: 121.4, event: press('Space') },
    ]);
    expect(text).toMatchInlineSnapshot(`
      "import { bind, inputMap, threshold } from 'marblepad';
      import { marbleTest } from 'marblepad/marbles';
      import { it } from 'vitest';

      it('turns this input into these actions', () => {
        marbleTest(({ raw, expectLanes }) => {
          const raw$ = raw(\`
            Space  ---pr 119ms p|
          \`);
          // The bindings as they were. Put your game's own pipeline in their place.
          const action$ = raw$.pipe(bind(inputMap({ jump: ["Space"] })), threshold());
          expectLanes(action$).toBe(\`
            jump  ---pr 119ms p|
          \`);
        });
      });
      "
    `);
    runTest(text);
    expect(() => runTest(text.replace('"Space"', '"Enter"'))).toThrow('The first difference');
  });

  it('holds the last seconds of play, and starts with what was held by then', () => {
    const taps = Array.from({ length: 100 }, (_, count) => ({
      time: 100 + count * 100,
      event: press('KeyS', 1 - (count % 2)),
    }));
    const text = textOf([start, { time: 0, event: press('Space') }, ...taps]);
    expect(text).toMatch(/^ +jump +-+p/m);
    expect(
      text
        .match(/^ +KeyS .*/gm)
        .join('')
        .match(/p/g),
    ).toHaveLength(26);
    runTest(text);
  });

  it('passes for any input and any switching of layers', () => {
    const menu = {
      map: inputMap({ 'a `${b}`\n': 'Space', ['__proto__']: 'KeyS' }),
      claims: ['keyboard'],
    };
    forAll(
      [
        arbitraryRecording(map, { maxMoves: 25 }),
        fc.array(fc.nat(3000), { maxLength: 5 }),
        fc.nat(1),
      ],
      ({ events }, times, priority) => {
        const layersOf = (isActive) => [
          layer("it's", { ...menu, priority, isActive }),
          layer('game'),
        ];
        const switches = [-1e6, ...times.sort((a, b) => a - b)].map((time, index) => ({
          time,
          layers: layersOf(index % 2 > 0),
        }));
        const jump = { time: -1e5, event: press('Space') };
        const happenings = [jump, ...events, ...switches].sort((a, b) => a.time - b.time);
        runTest(textOf(happenings, 2000, { press: 0.3 }));
      },
      60,
    );
  });

  it('has a test for the play before a rebind, and one for the play after it', () => {
    const rebound = { time: 20, layers: [layer('game', { map: inputMap({ jump: 'KeyJ' }) })] };
    const taps = [press('Space'), press('Space', 0)].map((event) => ({ time: 10, event }));
    const text = textOf([start, ...taps, rebound, { time: 30, event: press('KeyJ') }]);
    const [, before, after] = text.split(/^it\(/m);
    expect([before, after].map((test) => test.match(/jump: \[.*?]/)[0])).toEqual([
      'jump: ["Space"]',
      'jump: ["KeyJ"]',
    ]);
    runTest(text);
  });

  it('keeps the newest part of input that is too rich to draw', () => {
    const tilts = Array.from({ length: 1500 }, (_, time) => ({
      time,
      event: { device: 'pad0', control: 'PadLeftStick', value: time / 1500, x: time / 1500, y: 0 },
    }));
    const text = textOf([start, ...tilts, { time: 1500, event: press('Space') }]);
    expect(text).toMatch(/^ +jump /m);
    runTest(text);
  });
});

describe("the inspector's memory", () => {
  it('has a bound however fast input comes', () => {
    const [history, lanes] = [new History(5000), new Lanes(5000)];
    for (let count = 0; count < 100_000; count++) {
      const event = press(count % 2 ? 'Space' : `Key${count % 500}`, count % 3);
      history.add({ time: count / 8, event });
      lanes.add(count / 8, event.control, event);
    }
    expect(history.excerpt().happenings).toHaveLength(MOST_HAPPENINGS);
    expect(lanes.byName.size).toBe(MOST_LANES);
    expect(lanes.byName.get('Space').length).toBeLessThan(700);
  });
});
