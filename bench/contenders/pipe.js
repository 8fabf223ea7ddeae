import { actionState, bind, GameClock, gamepads, keyboard, threshold, ticks } from 'marblepad';
import { merge } from 'rxjs';
import { copySticks, FRAME_MS, mapOf } from './marblepad-map.js';

export { readOfTilt } from './marblepad-map.js';

export function listen(actions, onPress) {
  const clock = new GameClock();
  merge(keyboard(), gamepads({ poll: clock.advancing$ }))
    .pipe(bind(mapOf(actions)), threshold())
    .subscribe(({ phase }) => phase === 'press' && onPress());
  return () => clock.advanceBy(FRAME_MS);
}

export function poll(actions, sticks) {
  const clock = new GameClock();
  const names = actions.map(({ name }) => name);
  let state;
  merge(keyboard(), gamepads({ poll: clock.advancing$ }))
    .pipe(bind(mapOf(actions)), threshold(), actionState(ticks(60, clock)))
    .subscribe((next) => (state = next));
  return () => {
    clock.advanceBy(FRAME_MS);
    let down = 0;
    for (let index = 0; index < names.length; index++) if (state.pressed(names[index])) down++;
    copySticks(sticks, state.vector('move'), state.vector('look'));
    return down;
  };
}
