import * as pad from 'marblepad';
import { expectTypeOf, it } from 'vitest';

const game = pad.inputMap({ jump: 'Space' });
const options = { states: { menu: { map: pad.inputMap({ accept: 'Enter' }) } } };
const controller = pad.createController(game, options);
const shared = pad.createController(pad.controllerPipeline(game, options));

it("refuses a typo in a state's name", () => {
  // @ts-expect-error two letters are swapped
  controller.enter('mneu');
  // @ts-expect-error a letter is missing
  shared.leave('mnu');
  // @ts-expect-error a letter is doubled
  controller.isEntered('gamme');
  // @ts-expect-error the state was added
  controller.addState('truck', { map: {} }).setMap('trcuk', {});
});

it("refuses a typo in an action's name", () => {
  // @ts-expect-error in an edit
  pad.rebind(controller.states.game.map, 'jmup', 'Space', 'KeyJ');
  // @ts-expect-error in another state's map
  pad.clearBindings(shared.states.menu.map, 'acept');
  // @ts-expect-error in the press points
  pad.createController(game, { threshold: { actions: { jmup: { press: 0.2 } } } });
  // @ts-expect-error in those of a pipeline
  pad.controllerPipeline(game, { threshold: { actions: { jmup: { press: 0.2 } } } });
});

it("refuses a typo in an option's name", () => {
  // @ts-expect-error no such option
  pad.createController(game, { fsp: 30 });
});

it('knows an added state through what addState returns', () => {
  const driving = controller.addState('car', { map: pad.inputMap({ door: 'KeyE' }) });
  driving.enter('car');
  expectTypeOf(driving.states.car.map).toEqualTypeOf<pad.InputMap<'door'>>();
  // @ts-expect-error the first controller's type has no such state
  controller.enter('car');
  // @ts-expect-error any other word is refused, and not just a near miss
  controller.enter('inventory');
  expectTypeOf(pad.addBinding(game, 'jump', 'KeyJ')).toEqualTypeOf<typeof game>();
});

it('takes any name where the states are left out of the type', () => {
  const loose: pad.Controller<'jump' | 'accept'> = controller;
  loose.enter(String(Math.random()));
  ['menu'].forEach(loose.enter);
  pad.createController(game, { threshold: {} as pad.ThresholdOptions });
});

it('works in generic code, and with the type arguments of the first release', () => {
  function make<A extends string, Name extends string>(
    map: pad.InputMap<A>,
    action: A,
    name: Name,
    more: pad.ControllerOptions<A>,
  ) {
    const made: pad.Controller<A> = pad.createController(map);
    made.enter(name);
    pad.createController(map, more);
    pad.createController(pad.controllerPipeline(map, { threshold: { press: 0.2 } }), {});
    pad.rebind(made.states.game.map, action, 'Space', 'KeyJ');
    pad.rebind(map, action, 'Space', 'KeyJ');
    return made;
  }
  expectTypeOf(make(game, 'jump', 'menu', {})).toExtend<pad.Controller<'jump'>>();
  expectTypeOf(controller).toExtend<pad.Controller<'jump' | 'accept'>>();
  const pipeline: pad.ControllerPipeline<'jump'> = pad.controllerPipeline(game);
  expectTypeOf(pad.createController<'jump'>(pipeline).state).toEqualTypeOf<
    pad.ActionState<'jump'>
  >();
  pad.createController<'jump'>(game, { fps: 30 }).enter('game');
  pad.rebind<'jump'>(game, 'jump', 'Space', 'KeyJ');
});
