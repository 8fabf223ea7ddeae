import * as pad from 'marblepad';
import { expectTypeOf, it } from 'vitest';

const map = pad.inputMap({ jump: 'Space' });
const players = pad.localPlayers();

it('knows of players only where there are some', () => {
  const input = pad.controllerPipeline(map, { players, states: { menu: { map } } });
  for (const controller of [pad.createController(input), pad.createController(map, { players })]) {
    controller.onTick((state) =>
      expectTypeOf(state.player(2)).toEqualTypeOf<pad.ActionState<'jump'>>(),
    );
    controller.on('jump', 'press', ({ player }) => expectTypeOf(player).toBeNumber());
    expectTypeOf(pad.pollTicks(controller, 16)).toEqualTypeOf<pad.PlayersState<'jump'>[]>();
    expectTypeOf(controller).toExtend<pad.Controller<'jump'>>();
  }
  // @ts-expect-error a typo
  pad.createController(input).player(1).enter('mneu');
  // @ts-expect-error it has one player
  pad.createController(map).player(1);
  new pad.Replay(pad.memoryTape().recording(), {
    input,
    start: () => 0,
    step: (x, state) => x + state.player(1).value('jump'),
  });
});
