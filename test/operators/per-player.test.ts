import * as pad from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
import { merge, of, pipe, Subject } from 'rxjs';
import { expect, it } from 'vitest';
import { chart, collect, key } from '../support/lanes.js';

const map = pad.inputMap({ punch: ['KeyF', 'KeyK', 'PadWest'] });
const actions = pipe(pad.bind(map), pad.threshold());
const keyboardSeats = [['KeyF'], ['KeyK']];
const tap = (control) => [key(control), key(control, 0)];

const seated = (_, { tick$ }) =>
  pipe(
    pad.assignPlayers(),
    pad.perPlayer(() => actions, tick$),
  );

/** Two players on one keyboard, with ticks by hand. */
function couch(actionsOf = () => actions, more$ = of()) {
  const [raw$, tick$, leave] = [new Subject(), new Subject(), new Subject()];
  const states = collect(
    merge(raw$, more$).pipe(
      pad.assignPlayers({ keyboardSeats, leave }),
      pad.perPlayer(actionsOf, tick$),
      pad.withCounts(),
    ),
  );
  const tick = (...events) => {
    events.forEach((event) => raw$.next(event));
    tick$.next();
    return states.at(-1);
  };
  return { tick, leave };
}

it("draws each player's actions on a lane of their own", () =>
  chart(
    'raw',
    seated,
    `
    KeyF          -pr-p=====r----
    pad1.PadWest  ---pr---pr-----
    tick          ------t----t---
    =>
    1:punch       ------p----r---
    2:punch       -----------(pr)
    `,
  ));

it('fails a check that draws the punch on the wrong player', () =>
  expect(() => chart('raw', seated, 'KeyF prp\ntick ---t\n=>\n2:punch ---p')).toThrow(
    'on 2:punch',
  ));

it("puts a player's holds in their own tick, even if they joined between ticks", () =>
  chart(
    'raw',
    (clock) =>
      pipe(
        pad.assignPlayers(),
        pad.perPlayer((_, tick$) => pipe(actions, pad.held(tick$)), pad.ticks(200, clock)),
      ),
    `
    KeyF     --pr--p=========r
    =>
    1:punch  ----------(ph)----h----r
    `,
  ));

it('draws the output of assignPlayers', () =>
  marbleTest(({ raw, expectLanes }) => {
    const raw$ = raw(`
      KeyF          -pr-pr----
      pad1          p-------r-
      pad1.PadWest  ---pr-pr--
    `);
    expectLanes(raw$.pipe(pad.assignPlayers())).toBe(`
      1:joined        -x--------
      1:KeyF          ----pr----
      2:joined        ---x------
      2:pad1          ---p----r-
      2:pad1.PadWest  ------pr--
      2:lost          --------x-
    `);
  }));

it('says who plays and with what, and reads an empty seat as at rest', () => {
  const { tick } = couch();
  expect(tick().players).toEqual([]);
  const state = tick(...tap('KeyK'), ...tap('KeyF'), key('KeyF'));
  expect(state.seats).toEqual([
    { player: 1, device: 'keyboard', share: 1, isLost: false },
    { player: 2, device: 'keyboard', share: 0, isLost: false },
  ]);
  expect([1, 2, 3].map((n) => state.player(n).pressed('punch'))).toEqual([false, true, false]);
  expect(state.justPressed('punch')).toBe(true);
  expect(() => state.player(0)).toThrow('state.player: the number');
});

it("counts each player's ticks apart", () => {
  const { tick } = couch();
  tick(...tap('KeyF'), ...tap('KeyK'), key('KeyF'));
  const state = tick(key('KeyK'));
  expect([1, 2, 3].map((n) => state.player(n).ticksDown('punch'))).toEqual([2, 1, 0]);
});

it("counts for a controller's players too", () => {
  const raw$ = new Subject();
  const controller = pad.createController(map, {
    players: pad.localPlayers(),
    devices: () => raw$,
  });
  const states = collect(controller.state$.pipe(pad.withCounts()));
  [...tap('KeyF'), key('KeyF')].forEach((event) => raw$.next(event));
  controller.update(50);
  expect([states.at(-1).players, states.at(-1).player(1).ticksDown('punch')]).toEqual([[1], 3]);
});

it("switches off a leaver's toggle, and starts afresh for whoever takes the seat", () => {
  const { tick, leave } = couch(() => pipe(actions, pad.toggle()));
  expect(
    tick(...tap('KeyF'), ...tap('KeyF'))
      .player(1)
      .pressed('punch'),
  ).toBe(true);
  leave.next(1);
  expect(tick().player(1).justCancelled('punch')).toBe(true);
  expect(
    tick(...tap('KeyK'), ...tap('KeyK'))
      .player(1)
      .pressed('punch'),
  ).toBe(true);
});

it('gives a late joiner the map that was sent for them', () => {
  const keys = [1, 2].map((n) => pad.tapedValue(`keys${n}`, map));
  const { tick } = couch(
    (n) => keys[n - 1].use((map$) => pipe(pad.bind(map$), pad.threshold())),
    keys[1].send(of({ kick: ['KeyK'] })),
  );
  const state = tick(...tap('KeyF'), ...tap('KeyK'), key('KeyF'), key('KeyK'));
  expect(state.events.map(({ player, action }) => `${player}:${action}`)).toEqual([
    '1:punch',
    '2:kick',
  ]);
});

it('lets a player leave again and again by a taped value', () => {
  const [leaver, raw$, leaver$, tick$] = [
    pad.tapedValue('leaver', 0),
    new Subject(),
    new Subject(),
    new Subject(),
  ];
  const states = collect(
    merge(raw$, leaver.send(leaver$)).pipe(
      leaver.use((leave) =>
        pipe(
          pad.assignPlayers({ leave }),
          pad.perPlayer(() => actions, tick$),
        ),
      ),
    ),
  );
  for (let round = 0; round < 2; round++) {
    tap('KeyF').forEach((event) => raw$.next(event));
    tick$.next();
    [1, 0].forEach((player) => leaver$.next(player));
    tick$.next();
  }
  expect(states.map(({ players }) => players)).toEqual([[1], [], [1], []]);
});

it("has each of the game's messages once", () => {
  const shop = pad.gameMessages('shop');
  expect(shop.read(couch().tick(...tap('KeyF'), ...tap('KeyK'), shop.input('sword')))).toEqual([
    'sword',
  ]);
});
