import { bind, chord, inputMap, longPress, priorityMerge, threshold } from 'marblepad';
import { BehaviorSubject, delay, identity, map, of, pipe, Subject, tap } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { chart, collect, key } from '../support/lanes.js';

const actionsOf = (bindings) => pipe(bind(inputMap(bindings)), threshold());
/** Shows what a layer is given, as lanes named `NAME:control`. */
const spy = (name) =>
  map((event) => ({ ...event, control: undefined, action: `${name}:${event.control}` }));
const routes = (layersOf, text) =>
  chart('raw', (scheduler, source) => priorityMerge(layersOf(source.layer, scheduler)), text, {
    ordered: true,
  });
const game = { priority: 0, through: spy('game') };

describe('priorityMerge', () => {
  it('gives the console the keyboard while the mouse still steers', () =>
    routes(
      (layer) => ({
        game,
        console: {
          priority: 1,
          claims: ['keyboard'],
          active: layer('console'),
          through: spy('console'),
        },
      }),
      `
      layer.console   ---p-----r---
      KeyW            pr--pr-----pr
      MouseLeft       ------pr-----
      =>
      game:KeyW       pr---------pr
      console:KeyW    ----pr-------
      game:MouseLeft  ------pr-----`,
    ));

  it('cancels at a pause, stays idle on resuming, and then presses once', () =>
    routes(
      (layer) => ({ game, menu: { priority: 1, active: layer('menu'), through: actionsOf({}) } }),
      `
      KeyA        -p===r---p-
      layer.menu  ---p---r---
      =>
      game:KeyA   -p=L-----p-`,
    ));

  it('does not close the menu with the key that opened it', () => {
    const isOpen$ = new BehaviorSubject(false);
    const raw$ = new Subject();
    raw$
      .pipe(
        priorityMerge({
          game: { priority: 0, through: actionsOf({ open: 'Escape' }) },
          menu: { priority: 1, active: isOpen$, through: actionsOf({ close: 'Escape' }) },
        }),
      )
      .subscribe(({ action, phase }) => phase === 'press' && isOpen$.next(action === 'open'));
    const afterEach = [1, 0, 1, 0].map((value) => (raw$.next(key('Escape', value)), isOpen$.value));
    expect(afterEach).toEqual([true, true, false, false]);
  });

  it('takes everything from the loser before the winner gets its stick and position', () =>
    routes(
      (layer) => ({ menu: { priority: 1, active: layer('menu'), through: spy('menu') }, game }),
      `
      PadLeftStick        -→------
      MousePosition       -a------
      KeyW                -p======
      layer.menu          ---p-r--
      a = [3, 4]
      =>
      game:PadLeftStick   -→-L-(.→)
      game:MousePosition  -a---(.a)
      game:KeyW           -p-L--
      menu:PadLeftStick   ---→-L
      menu:MousePosition  ---a--
      a = [3, 4]`,
    ));

  it('hands over a held button at once to a layer that resumes', () =>
    routes(
      (layer) => ({
        game: { ...game, resume: true },
        menu: { priority: 1, active: layer('menu'), through: actionsOf({}) },
      }),
      `
      layer.menu  p--r---
      KeyW        -p====r
      =>
      game:KeyW   ---p==r`,
    ));

  it('counts a resting trigger as up, and a pulled one as down until it rests', () =>
    routes(
      (layer) => ({ menu: { priority: 1, active: layer('menu'), through: spy('menu') } }),
      `
      PadLeftTrigger        a---9----
      PadRightTrigger       9---4-a-9
      layer.menu            --p------
      a = 0.02
      =>
      menu:PadLeftTrigger   ----9----
      menu:PadRightTrigger  --------9`,
    ));

  it('prefers the equal that became active last', () =>
    routes(
      (layer) => ({
        a: { priority: 1, active: layer('a'), through: spy('a') },
        b: { priority: 1, active: layer('b'), through: spy('b') },
      }),
      `
      layer.b  p---p---rp--
      layer.a  -p----------
      KeyW     --pr-pr---pr
      =>
      a:KeyW   --pr-pr-----
      b:KeyW   ----------pr`,
    ));

  it('shows an observer everything, while it blocks only what it claims', () =>
    routes(
      () => ({
        log: { priority: -1, observes: true, through: spy('log') },
        game,
        master: { priority: 9, observes: true, claims: ['Backquote'], through: spy('master') },
      }),
      `
      KeyW              pr--
      Backquote         --pr
      =>
      master:KeyW       pr--
      game:KeyW         pr--
      log:KeyW          pr--
      master:Backquote  --pr
      log:Backquote     --pr`,
    ));

  it('takes "pad" for every pad, and tells every layer of a connection', () =>
    routes(
      (layer) => ({
        game,
        pads: { priority: 1, claims: ['pad'], through: spy('pads') },
        off: { priority: 2, active: layer('off'), through: spy('off') },
      }),
      `
      layer.off          ------
      pad3               p-----
      pad3.PadSouth      --pr--
      KeyW               ----pr
      =>
      game:PadConnected  p-----
      pads:PadConnected  p-----
      off:PadConnected   p-----
      pads:PadSouth      --pr--
      game:KeyW          ----pr`,
    ));

  it('takes the last control of a claimed chord only while the others are down, and shares those', () => {
    const shortcuts = inputMap({ save: chord('Control', 'KeyS') });
    routes(
      () => ({ game, top: { priority: 1, claims: [shortcuts], through: actionsOf(shortcuts) } }),
      `
      KeyS              pr--p==r-pr
      ControlLeft       ---p==r----
      =>
      game:KeyS         pr-------pr
      save              ----p=r----
      game:ControlLeft  ---p==r----`,
    );
  });

  it('follows a stream of maps as a claim', () =>
    chart(
      'raw',
      (_, __, { hot }) =>
        priorityMerge({
          game,
          top: {
            priority: 1,
            claims: [hot('a--b', { a: inputMap({ go: 'KeyA' }), b: inputMap({ go: 'PadLeftX' }) })],
            through: spy('top'),
          },
        }),
      `
      KeyA               -p===r-p
      PadLeftStick       -↓------
      =>
      top:KeyA           -p=L----
      game:KeyA          -------p
      game:PadLeftStick  -↓-L----
      top:PadLeftStick   ---↓----`,
    ));

  it('passes on what a timer inside a layer emits, and completes after its layers', () =>
    routes(
      (_, scheduler) => ({
        slow: {
          priority: 0,
          through: pipe(actionsOf({ jump: 'KeyJ' }), longPress(2, scheduler), delay(3, scheduler)),
        },
      }),
      `
      KeyJ  -p==|
      =>
      jump  ------(x|)`,
    ));

  it('lets every layer see an event before it emits any output', () => {
    const log = [];
    const layerOf = (name) => ({
      priority: 0,
      observes: true,
      through: pipe(
        tap(() => log.push(`${name} sees`)),
        map(() => name),
      ),
    });
    of(key('KeyA'))
      .pipe(priorityMerge({ a: layerOf('a'), b: layerOf('b') }))
      .subscribe((name) => log.push(`${name} out`));
    expect(log).toEqual(['b sees', 'a sees', 'b out', 'a out']);
  });

  it('fails with a layer', () => {
    const errors = [];
    const through = map(() => {
      throw new Error('layer');
    });
    of(key('KeyA'))
      .pipe(priorityMerge({ a: { priority: 0, through } }))
      .subscribe({ error: ({ message }) => errors.push(message) });
    expect(errors).toEqual(['layer']);
  });

  it('drops input that no active layer claims', () =>
    expect(
      collect(
        of(key('KeyA'), key('KeyB')).pipe(
          priorityMerge({ a: { priority: 0, claims: ['KeyB'], through: identity } }),
        ),
      ),
    ).toEqual([key('KeyB')]));
});

it.each([
  [['KeyW'], ['KeyW']],
  [[of(inputMap({ go: 'KeyE' }))], ['KeyE']],
  [[chord('Shift', 'KeyE')], ['ShiftLeft', 'KeyE']],
  [[chord('Alt', 'KeyE')], []],
  [['keyboard'], ['ShiftLeft', 'KeyW', 'KeyE']],
])('carries over only the buttons that resume lists: %#', (resume, expected) => {
  const [raw$, active] = [new Subject(), new Subject()];
  const seen = collect(
    raw$.pipe(priorityMerge({ car: { priority: 0, active, resume, through: (own$) => own$ } })),
  );
  for (const control of ['ShiftLeft', 'KeyW', 'KeyE']) raw$.next(key(control));
  active.next(true);
  expect(seen.map(({ control }) => control)).toEqual(expected);
});
