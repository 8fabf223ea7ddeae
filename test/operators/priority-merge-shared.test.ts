import * as pad from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { ignoreElements, of, pipe } from 'rxjs';
import { expect, it } from 'vitest';
import { chart, collect, key, recordingOf } from '../support/lanes.js';

const layersOf = (...after) => ({
  gun: { priority: 1, claims: ['KeyF'], through: pipe(pad.bind({ fire: 'KeyF' }), ...after) },
  car: { priority: 0, through: pipe(pad.bind({ fire: ['KeyG', 'PadLeftTrigger'] }), ...after) },
});
const overlapping = `
  KeyF   -p=====r-
  KeyG   ---p=r---
  =>`;

it('holds an action that two layers share until both keys are up', () =>
  chart(
    'raw',
    () => pad.priorityMerge(layersOf(pad.threshold())),
    `${overlapping}\nfire -p=====r-`,
  ));

it('does so where threshold comes after the layers', () =>
  chart(
    'raw',
    () => pipe(pad.priorityMerge(layersOf()), pad.threshold()),
    `
    KeyF             -p=====r---
    PadLeftTrigger   ---6======0
    =>
    fire             -p=====6==r
    `,
  ));

it('presses once when an observer binds the same key', () =>
  chart(
    'raw',
    () =>
      pad.priorityMerge({
        hud: { priority: 1, observes: true, map: { fire: 'KeyF' } },
        game: { priority: 0, map: { fire: 'KeyF' } },
      }),
    'KeyF -pr-pr\n=>\nfire -pr-pr',
  ));

it('loses no press of layers that emit presses alone', () =>
  chart(
    'raw',
    () => pad.priorityMerge(layersOf(pad.threshold(), pad.ofPhase('press'))),
    `
    KeyF   -pr----pr-
    KeyG   ----pr---p
    =>
    fire   -p--p--p-p
    `,
  ));

it('binds the map of a layer that has no through, and claims it as a state does', () =>
  chart(
    'raw',
    () =>
      pad.priorityMerge({
        menu: { priority: 1, claims: ['mouse'], map: { accept: 'Enter' } },
        game: { priority: 0, map: { use: 'Enter', walk: 'KeyW', fire: 'MouseLeft' } },
      }),
    `
    Enter       -pr------
    KeyW        ----pr---
    MouseLeft   -------pr
    =>
    accept      -pr------
    walk        ----pr---
    `,
  ));

it('leaves the layers of an old tape unmerged, as they were played', () => {
  const input = (raw$) => raw$.pipe(pad.priorityMerge(layersOf(pad.threshold())));
  const recording = recordingOf(9, [1, key('KeyF')], [2, key('KeyG')], [3, key('KeyG', 0)]);
  const phases = (rules) =>
    runReplay({ ...recording, rules }, { input }).outputs.map(({ event }) => event.phase);
  expect([phases(2), phases(undefined)]).toEqual([['press', 'press', 'release'], ['press']]);
});

it.each([
  ['under a menu', { priority: 1, through: ignoreElements() }],
  [
    'beside a layer that passes it on too',
    { priority: 1, observes: true, through: pad.withMessages(pad.bind({})) },
  ],
])('delivers a message once, %s', (_, other) => {
  const shop = pad.gameMessages('shop');
  const game = { priority: 0, through: pad.withMessages(pad.bind({})) };
  const events = collect(of(shop.input('sword')).pipe(pad.priorityMerge({ other, game })));
  expect(shop.read({ events })).toEqual(['sword']);
});

it.each([
  ['toggle', pipe(pad.bind({ aim: 'KeyF' }), pad.threshold(), pad.toggle())],
  [
    'a derived toggle',
    pipe(
      pad.bind({ key: 'KeyF' }),
      pad.threshold(),
      pad.deriveAction('aim', 'key', pad.toggle()),
      pad.ofAction('aim'),
    ),
  ],
])("keeps an action down that %s switched on as a layer's first input", (_, through) =>
  chart(
    'raw',
    () =>
      pad.priorityMerge({
        gun: { priority: 1, claims: ['KeyF'], through },
        car: { priority: 0, map: { aim: 'KeyG' } },
      }),
    `
    KeyF   -pr-----pr
    KeyG   ----pr----
    =>
    aim    -p======r-
    `,
  ),
);
