import * as pad from 'marblepad';
import * as t from 'io-ts';
import { map as mapTo, NEVER, pipe, type Observable, type ObservedValueOf } from 'rxjs';
import { expectTypeOf, it } from 'vitest';

declare module 'marblepad' {
  interface CustomControls {
    Pedal: true;
  }
  interface CustomDevices {
    wheel: true;
  }
}

declare const raw$: Observable<pad.RawInput>;
const clock = new pad.GameClock();
const tick$ = pad.ticks(60, clock);
const game = pad.inputMap({ jump: ['Space'], steer: pad.axis('KeyA', 'KeyD') });
const menu = pad.inputMap({ accept: 'Enter' });
type Game = 'jump' | 'steer';
const action$ = raw$.pipe(pad.bind(game), pad.threshold());

it('infers action names from the map', () => {
  expectTypeOf<pad.ActionOf<typeof game>>().toEqualTypeOf<Game>();
  expectTypeOf(action$.pipe(pad.held(tick$), pad.actionState(tick$))).toEqualTypeOf<
    Observable<pad.ActionState<Game>>
  >();
});

it('refuses a misspelt control or action', () => {
  // @ts-expect-error no such control
  pad.inputMap({ jump: 'Spcae' });
  action$.pipe(
    pad.actionState(tick$),
    // @ts-expect-error no such action
    mapTo((state) => state.pressed('jmup')),
  );
  // @ts-expect-error no such action
  action$.pipe(pad.ofAction('jmup'));
  // @ts-expect-error no such action
  raw$.pipe(pad.bind(game), pad.threshold({ actions: { jmup: { press: 0.2 } } }));
  // @ts-expect-error no such action
  action$.pipe(pad.deriveAction('dash', 'jmup', pad.multiTap(2, 200, clock)));
  // @ts-expect-error no such action
  action$.pipe(pad.sequences({ code: { steps: ['jmup'], gap: 9 } }, clock));
  // @ts-expect-error no such action
  pad.rebind(game, 'jmup', 'Space', 'KeyJ');
});

it('keeps names through layers and stored operators', () => {
  const [edges, states] = [pad.threshold(), pad.actionState(tick$)];
  const state$ = raw$.pipe(
    pad.priorityMerge({
      menu: { priority: 1, active: NEVER, through: pipe(pad.bind(menu), edges) },
      game: { priority: 0, through: pipe(pad.bind(game), edges) },
    }),
    states,
  );
  expectTypeOf(state$).toEqualTypeOf<Observable<pad.ActionState<Game | 'accept'>>>();
});

it('adds derived names, and narrows by action and phase', () => {
  const more$ = action$.pipe(
    pad.deriveAction('dash', 'steer', pad.multiTap(2, 200, clock)),
    pad.sequences({ code: { steps: ['jump', 'dash'], gap: 300 } }, clock),
  );
  expectTypeOf<ObservedValueOf<typeof more$>['action']>().toEqualTypeOf<Game | 'dash' | 'code'>();
  const narrow$ = more$.pipe(pad.ofAction('dash'), pad.ofPhase('press'));
  expectTypeOf(narrow$).not.toBeAny();
  expectTypeOf<ObservedValueOf<typeof narrow$>['action']>().toEqualTypeOf<'dash'>();
  expectTypeOf<ObservedValueOf<typeof narrow$>['phase']>().toEqualTypeOf<'press'>();
});

it('takes custom devices and controls', () => {
  expectTypeOf({ device: 'wheel', control: 'Pedal', value: 1 } as const).toExtend<pad.RawInput>();
  expectTypeOf({ device: 'oar', control: 'Pedal', value: 1 } as const).not.toExtend<pad.RawInput>();
});

it('types what a decoder gives by the map or the codec', () => {
  const bytes = new Uint8Array();
  type Actions = pad.Recording<pad.ActionEvent<Game>>;
  expectTypeOf(pad.orThrow(pad.decodeStem(bytes, { map: game }))).toEqualTypeOf<Actions>();
  expectTypeOf(pad.orThrow(pad.decodeTape(bytes, { map: game }))).toEqualTypeOf<Actions>();
  expectTypeOf(pad.orThrow(pad.decodeStartup(bytes, t.type({ seed: t.number })))).toEqualTypeOf<{
    seed: number;
  }>();
});

it("knows a controller's actions, of every state", () => {
  const input = pad.createController(game, {
    master: pad.inputMap({ pause: 'Escape' }),
    states: { menu: { map: menu } },
    through: (scheduler) => pad.deriveAction('dash', 'steer', pad.multiTap(2, 200, scheduler)),
  });
  expectTypeOf(input.state).toEqualTypeOf<pad.ActionState<Game | 'pause' | 'accept' | 'dash'>>();
  expectTypeOf(pad.createController(game).addState('menu', { map: menu }).state).toEqualTypeOf<
    pad.ActionState<Game | 'accept'>
  >();
  // @ts-expect-error no such action
  input.trigger('jmup');
});

it("checks and adds the names of a state's interactions", () => {
  const car = pad.inputMap({ door: 'KeyE', horn: 'KeyH' });
  const input = pad.createController(game, {
    through: (scheduler) => pad.deriveAction('dash', 'steer', pad.multiTap(2, 200, scheduler)),
    states: {
      menu: {
        map: menu,
        through: (scheduler) => pad.deriveAction('more', 'accept', pad.autoRepeat(scheduler)),
      },
      car: {
        map: car,
        claims: ['keyboard'],
        through: (scheduler) =>
          pipe(
            pad.deriveAction('getOut', 'door', pad.longPress(500, scheduler)),
            pad.deriveAction('beep', 'horn', pad.quickTap(100, scheduler)),
          ),
      },
    },
  });
  expectTypeOf(input.state).toEqualTypeOf<
    pad.ActionState<Game | 'dash' | 'accept' | 'more' | 'door' | 'horn' | 'getOut' | 'beep'>
  >();
  const added = pad.createController(game).addState('car', {
    map: car,
    through: (scheduler) => pad.deriveAction('getOut', 'door', pad.longPress(500, scheduler)),
  });
  expectTypeOf(added.state).toEqualTypeOf<pad.ActionState<Game | 'door' | 'horn' | 'getOut'>>();
  const misspelt = () => pad.deriveAction('getOut', 'dor', pad.toggle());
  // @ts-expect-error no such action
  added.addState('van', { map: car, through: misspelt });
  // @ts-expect-error no such action
  pad.createController(game, { states: { car: { map: car, through: misspelt } } });
});

it('infers the frames of a replay from a pipeline that is written in place', () => {
  const replay = new pad.Replay(pad.memoryTape().recording(), {
    input: pad.controllerPipeline(game),
    start: () => 0,
    step: (x, state) => x + state.value('steer'),
  });
  expectTypeOf(replay).toEqualTypeOf<pad.Replay<pad.RawInput, pad.ActionState<Game>, number>>();
});

it('keeps the names of a pipeline in the controller that is made from it', () => {
  const input = pad.controllerPipeline(game, {
    through: (scheduler) => pad.deriveAction('dash', 'steer', pad.multiTap(2, 200, scheduler)),
  });
  expectTypeOf(pad.createController(input).state).toEqualTypeOf<pad.ActionState<Game | 'dash'>>();
  // @ts-expect-error the pipeline has decided it
  pad.createController(input, { fps: 30 });
});
