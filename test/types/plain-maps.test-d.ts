import * as pad from 'marblepad';
import { of, type OperatorFunction } from 'rxjs';
import { expectTypeOf, it } from 'vitest';

it('infers the actions of a map with bare bindings', () => {
  const controller = pad.createController(
    { jump: 'Space', run: pad.axis('KeyA', 'KeyD') },
    {
      master: { menu: 'Escape' },
      states: { car: { map: { horn: 'KeyH' }, claims: [{ a: 'KeyA' }] } },
    },
  );
  expectTypeOf(controller.state).toEqualTypeOf<pad.ActionState<'jump' | 'run' | 'menu' | 'horn'>>();
  expectTypeOf(controller.states.game.map.jump).toEqualTypeOf<readonly pad.Binding[]>();
  controller.setMap('game', { jump: 'KeyJ' });
  controller.addState('boat', { map: { row: 'KeyR' } }).action('row');
  expectTypeOf(pad.createController(pad.controllerPipeline({ jump: 'Space' })).state).toEqualTypeOf<
    pad.ActionState<'jump'>
  >();
  type Bound = OperatorFunction<pad.RawInput, pad.ActionValue<'jump'>>;
  expectTypeOf(pad.bind({ jump: 'Space' })).toEqualTypeOf<Bound>();
  expectTypeOf(pad.bind(of({ jump: 'Space' } as const))).toEqualTypeOf<Bound>();
  expectTypeOf(pad.addBinding({ jump: 'Space' }, 'jump', 'KeyJ')).toEqualTypeOf<
    pad.InputMap<'jump'>
  >();
  pad.keyboard({ preventDefault: [{ jump: 'Space' }] });
});

it('refuses a misspelt control in one', () => {
  // @ts-expect-error no such control
  pad.createController({ jump: 'Spcae' });
  // @ts-expect-error no such control
  pad.bind({ jump: 'Spcae' });
  // @ts-expect-error no such control
  pad.createController({}, { states: { car: { map: { horn: 'KyeH' } } } });
});
