import { assignPlayers, memoryTape, perPlayer, playback, record } from 'marblepad';
import type { RawInput, Recording } from 'marblepad';
import { marbleTest, parseDiagram, VirtualDevices } from 'marblepad/marbles';
import { frameCodec, syncTest } from 'marblepad/net';
import { merge, of, Subject, VirtualTimeScheduler } from 'rxjs';
import { expect, it } from 'vitest';
import * as game from './game.js';
import { fighterActions, input, isMenuOpen, map, playerMaps, seating } from './input.js';

it('parries for eight ticks, and then only guards', () =>
  marbleTest(({ raw, expectLanes }) => {
    const raw$ = raw(`
      KeyG   p==========r-p=r
      tick   -tttttttttt---t-
    `);
    const action$ = raw$.pipe(fighterActions(map, raw$.tick$));
    expectLanes(action$).toBe(`
      guard  phhhhhhhhhhr-phr
      parry  p========r---p=r
    `);
  }));

it('gives each half of the keyboard to whoever joins with it', () =>
  marbleTest(({ raw, expectLanes }) => {
    const raw$ = raw(`
      KeyK   pr--pr------
      KeyF   --pr----pr--
      tick   -------t---t
    `);
    const state$ = raw$.pipe(
      assignPlayers(seating),
      perPlayer((_, tick$) => fighterActions(map, tick$), raw$.tick$),
    );
    expectLanes(state$).toBe(`
      1:punch  -------(pr)----
      2:punch  -----------(pr)
    `);
  }));

/** Plays a recording on RxJS's own scheduler, and gives the world at its end. */
function worldAfter(recording: Recording<RawInput>): game.World {
  const scheduler = new VirtualTimeScheduler();
  let world = game.start();
  input(of(recording).pipe(playback(scheduler)), scheduler).subscribe((state) => {
    world = game.step(world, state);
  });
  scheduler.flush();
  return world;
}

it.each([
  [800, 'sonicBoom', 75],
  [600, 'jab', 100],
])('after %i ms of holding back, forward and punch is a %s', (ms, move, health) => {
  const { fighters } = worldAfter(
    parseDiagram(`
      KeyF   pr ${ms}ms - 40ms pr 2s
      KeyA   -p ${ms}ms r
      KeyD   -- ${ms}ms p 40ms -r
    `),
  );
  expect([fighters[0].lastMove, fighters[1].health]).toEqual([move, health]);
});

it('hits with a shot at point-blank range', () => {
  const { fighters } = worldAfter(
    parseDiagram(`
      KeyF       pr 2400ms - 40ms pr 2s
      KeyK       --pr
      KeyA       -p 2400ms r
      KeyD       -- 2400ms p 40ms -r
      ArrowLeft  ---- p 2200ms r
    `),
  );
  expect(fighters[1].x - fighters[0].x).toBeLessThan(game.BODY / 3);
  expect([fighters[0].lastMove, fighters[1].health]).toEqual(['sonicBoom', 75]);
});

it('replays a fight in which the menu was opened and a punch was rebound', () => {
  const devices = new VirtualDevices();
  const [isOpen$, map$] = [new Subject<boolean>(), new Subject<typeof map>()];
  const tape = memoryTape();
  const raw$ = merge(devices.raw$, isMenuOpen.send(isOpen$), playerMaps[1].send(map$));
  let live = game.start();
  const fight = input(raw$.pipe(record(tape, devices.clock)), devices.clock).subscribe((state) => {
    live = game.step(live, state);
  });

  devices.tap('KeyF').tap('KeyK').press('ArrowLeft').waitTicks(60);
  isOpen$.next(true);
  map$.next({ ...map, punch: ['KeyL'], guard: [] });
  devices.tap('KeyL').wait(500);
  isOpen$.next(false);
  devices.waitTicks(1).tap('KeyL').waitTicks(30);
  fight.unsubscribe();

  expect(live.fighters.map(({ x, health }) => [x, health])).toEqual([
    [200, 90],
    [260, 100],
  ]);
  expect(worldAfter(tape.recording())).toEqual(live);
});

it('would roll back online, with the same step', () => {
  const devices = new VirtualDevices();
  const codec = frameCodec({ move: 'vector', punch: 'button', guard: 'button', parry: 'button' });
  let world = game.start();
  input(devices.raw$, devices.clock)
    .pipe(syncTest(game, { codec }))
    .subscribe((output) => (world = output.world));
  devices.tap('KeyF').press('KeyA').waitTicks(50).release('KeyA').press('KeyD').tap('KeyF');
  devices.waitTicks(90);
  expect(world.fighters[1].health).toBe(75);
});
