import fc from 'fast-check';
import { bind, priorityMerge, shareInput, threshold } from 'marblepad';
import { BehaviorSubject, pipe, Subject } from 'rxjs';
import { expect, it } from 'vitest';
import { anyPlay, gameMap, menuMap, otherMap } from '../support/busy-game.js';
import { key } from '../support/lanes.js';
import { forAll } from '../support/properties.js';

const meddlings = fc.array(fc.constantFrom('layer', 'map', 'inject', 'none', 'none'), {
  maxLength: 80,
});

/** Meddles at each output: from inside the subscriber, or after the event as a well-behaved caller would. */
function run(operatorOf, { events }, moves, when) {
  const [raw$, open$, map$] = [
    new Subject(),
    new BehaviorSubject(false),
    new BehaviorSubject(gameMap),
  ];
  let injected = 0;
  const meddle = {
    layer: () => open$.next(!open$.value),
    map: () => map$.next(map$.value === gameMap ? otherMap : gameMap),
    inject: () => raw$.next({ ...key('Space', ++injected % 2), device: 'game' }),
  };
  const [seen, later] = [[], []];
  let depth = 0;
  raw$.pipe(operatorOf(open$, map$)).subscribe((event) => {
    seen.push({ depth: depth++, event });
    const move = meddle[moves[seen.length - 1]];
    if (move && when === 'inside') move();
    else if (move) later.push(move);
    depth--;
  });
  for (const { event } of events) {
    raw$.next(event);
    while (later.length > 0) later.shift()();
  }
  return seen;
}

const operators = {
  bind: (_, map$) => bind(map$),
  shareInput: () => shareInput(),
  priorityMerge: (open$, map$) =>
    priorityMerge({
      menu: {
        priority: 1,
        claims: [menuMap, map$],
        active: open$,
        through: pipe(bind(menuMap), threshold()),
      },
      game: { priority: 0, through: pipe(bind(gameMap), threshold()) },
    }),
};

it.each(Object.keys(operators))(
  '%s finishes an event before what its subscriber asked for',
  (name) =>
    forAll([anyPlay(), meddlings], (recording, moves) => {
      const inside = run(operators[name], recording, moves, 'inside');
      expect(inside).toEqual(run(operators[name], recording, moves, 'after'));
    }),
);
