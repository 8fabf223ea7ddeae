import * as pad from 'marblepad';
import { deterministic } from 'marblepad/determinism';
import {
  frameCodec,
  matchSimulation,
  rollback,
  spectate,
  syncTest,
  type OnlineGame,
  type SeatInput,
} from 'marblepad/net';
import { asyncScheduler, NEVER, type Observable, type SchedulerLike } from 'rxjs';
import { expectTypeOf, it } from 'vitest';

type World = { x: number };
const input = pad.controllerPipeline(pad.inputMap({ jump: 'Space' }), {
  players: pad.localPlayers(),
});
const codec = frameCodec({ jump: 'button' });
const options = { codec, seats: ['local'], scheduler: asyncScheduler } as const;
const rules = {
  start: (): World => ({ x: 0 }),
  step(world: World, state: pad.PlayersReader<'jump'>) {
    for (const number of state.players) world.x += state.player(number).value('jump');
  },
  clone: (world: World) => ({ ...world }),
};

it('takes one object as a couch game and as an online game', () => {
  const both = deterministic({ input, ...rules });
  expectTypeOf(both).toExtend<OnlineGame<World, 'jump'>>();
  const couch: pad.Simulation<pad.RawInput, pad.PlayersReader<'jump'>, World> = both;
  NEVER.pipe(rollback(couch, options)).subscribe(({ world }) =>
    expectTypeOf(world).toEqualTypeOf<World>(),
  );
  syncTest(couch, { codec });
  new pad.Replay(pad.memoryTape().recording(), matchSimulation(couch, { codec, seats: 2 }));
  // @ts-expect-error the events of a state do not travel
  rollback({ ...rules, step: (_: World, state: pad.PlayersState<'jump'>) => void state }, options);
});

it('still takes a step that reads an array', () => {
  const step = (world: World, inputs: readonly SeatInput<'jump'>[]) => void inputs[world.x];
  expectTypeOf({ ...rules, step }).toExtend<OnlineGame<World, 'jump'>>();
  rollback(
    {
      ...rules,
      step(_, inputs) {
        expectTypeOf(inputs.player(1)).toEqualTypeOf(inputs[0]);
        // @ts-expect-error a typo
        inputs.justPressed('jmup');
      },
    },
    options,
  );
});

it('infers the effects of a match', () => {
  NEVER.pipe(rollback({ ...rules, effectsOf: () => ['boom'] }, options)).subscribe(({ effects }) =>
    expectTypeOf(effects[0].effect).toBeString(),
  );
});

it('types hellos, and has no world until they have come', () => {
  const picking: OnlineGame<World, 'jump', never, 'fox' | 'hare'> = deterministic({
    ...rules,
    start: (_: Uint8Array, hellos: readonly ('fox' | 'hare' | undefined)[]) => ({
      x: hellos.length,
    }),
    isOver: ({ x }: World) => x > 9,
  });
  NEVER.pipe(rollback(picking, { ...options, hello: 'fox' })).subscribe(({ world }) =>
    expectTypeOf(world).toEqualTypeOf<World | undefined>(),
  );
  // @ts-expect-error a typo
  rollback(picking, { ...options, hello: 'fxo' });
  const link = { send() {}, message$: NEVER };
  spectate(picking, { codec, link, scheduler: asyncScheduler }).subscribe(({ world }) =>
    expectTypeOf(world).toEqualTypeOf<World>(),
  );
});

it("reads messages from a seat's input and from everyone's", () => {
  const shop = pad.gameMessages<number>('shop');
  rollback(
    {
      ...rules,
      step(_, inputs) {
        expectTypeOf([...shop.read(inputs[0]), ...shop.read(inputs)]).toEqualTypeOf<number[]>();
      },
    },
    options,
  );
});

it('lets input require the startup data, and a live game leave it out', () => {
  type Couch = pad.Simulation<pad.RawInput, pad.PlayersReader<'jump'>, World>;
  const declared = (raw$: Observable<pad.RawInput>, clock: SchedulerLike, startup: Uint8Array) =>
    input(startup.length ? raw$ : NEVER, clock);
  expectTypeOf({ ...rules, input: declared }).toExtend<Couch>();
  const game: Couch = {
    ...rules,
    input(raw$, clock, startup) {
      expectTypeOf(startup).toEqualTypeOf<Uint8Array>();
      return input(raw$, clock);
    },
  };
  game.input(NEVER, asyncScheduler);
  game.input(NEVER, asyncScheduler, new Uint8Array());
});

it('lets deterministic wrap a step that requires ms', () => {
  const game = {
    ...rules,
    step: (world: World, _: unknown, __: number, ms: number) => void (world.x += ms),
  };
  expectTypeOf(deterministic(game)).toEqualTypeOf(game);
});
