// A pipeline that uses every kind of binding, layer and interaction, for the laws to be tried on.
import * as pad from 'marblepad';
import { arbitraryRecording } from 'marblepad/marbles/fast-check';
import { filter, map, pipe, scan, startWith } from 'rxjs';

const { analog, axis, chord, halfAxis, inputMap, stick, vector } = pad;
const wasd = { up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' };

export const gameMap = inputMap({
  jump: ['Space', 'PadSouth'],
  fire: ['MouseLeft', analog('PadRightTrigger', { deadzone: 0.1, curve: 1.5 })],
  steer: [axis('KeyA', 'KeyD', { opposite: 'last' }), 'PadLeftX'],
  move: [vector(wasd), stick('PadLeftStick', { snap: 8 })],
  look: ['MouseMove', stick('PadRightStick', { zone: 'axial', invert: 'y' })],
  save: chord('Control', 'KeyS'),
  duck: halfAxis('PadLeftY', 'positive'),
  run: 'Shift',
  next: 'WheelDown',
});
export const otherMap = inputMap({
  ...gameMap,
  jump: ['KeyW', 'PadSouth'],
  steer: axis('KeyD', 'KeyA', { opposite: 'first' }),
  save: chord('Shift', 'Space'),
});
export const menuMap = inputMap({
  accept: ['Space', 'PadSouth'],
  up: ['KeyW', halfAxis('PadLeftY', 'negative')],
  scroll: 'PadRightY',
});
export const masterMap = inputMap({ menu: 'Escape', swap: 'Tab', shot: chord('Control', 'KeyD') });

export const anyPlay = (options?) => arbitraryRecording([gameMap, menuMap, masterMap], options);

export const interactions = (scheduler) =>
  pipe(
    pad.deriveAction('charged', 'fire', pad.longPress(100, scheduler)),
    pad.deriveAction('hop', 'jump', pad.quickTap(100, scheduler)),
    pad.deriveAction('dash', 'steer', pad.multiTap(2, 400, scheduler)),
    pad.deriveAction('again', 'jump', pad.autoRepeat(scheduler, { delay: 50, interval: 17 })),
    pad.deriveAction('burst', ['fire'], pad.cooldown(150, scheduler)),
    pad.deriveAction('late', 'jump', pad.inputBuffer(100, pad.ticks(10, scheduler), scheduler)),
    pad.sequences(
      { combo: { steps: ['jump', 'fire'], gap: 700 }, sweep: { steps: [2, 'jump'], window: 900 } },
      scheduler,
      { direction: 'move' },
    ),
  );

/** Escape opens and closes a menu, and Tab swaps the game's map. `raw$` must be shared. */
export function busyGame(raw$, scheduler) {
  const flipsAt = (key) =>
    raw$.pipe(
      filter(({ control, value }) => control === key && value === 1),
      scan((isOn) => !isOn, false),
      startWith(false),
    );
  const map$ = flipsAt('Tab').pipe(map((isSwapped) => (isSwapped ? otherMap : gameMap)));
  const actionsOf = (bindings) => pipe(pad.bind(bindings), pad.threshold());
  return raw$.pipe(
    pad.priorityMerge({
      master: { priority: 9, claims: [masterMap], through: actionsOf(masterMap) },
      menu: {
        priority: 1,
        claims: [menuMap],
        active: flipsAt('Escape'),
        through: actionsOf(menuMap),
      },
      game: { priority: 0, through: pipe(actionsOf(map$), interactions(scheduler)) },
    }),
  );
}

/** Feeds a recording to `raw$` as live input, between advances whose lengths come from `steps`. */
export function playLive({ events, duration }, clock, raw$, steps) {
  let frame = 0;
  let exact = 0;
  const reach = (time) => {
    while (clock.now() < time) {
      exact = Math.min(exact + steps[frame++ % steps.length], time);
      clock.advanceTo(exact);
    }
  };
  for (const { time, event } of events) {
    reach(time);
    raw$.next(event);
  }
  reach(duration);
}
