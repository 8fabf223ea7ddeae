// It has no callbacks, so it runs in the frames alone.
import { Gamepad, Keyboard, or } from 'contro';

export function poll(actions, sticks) {
  const [keyboard, gamepad] = [new Keyboard(), new Gamepad()];
  const controls = actions.map(({ keys, button }) =>
    or(
      keyboard.key(keys[0]),
      button === undefined ? keyboard.key(keys[1]) : gamepad.button(button),
    ),
  );
  const [left, right] = [gamepad.stick('left'), gamepad.stick('right')];
  return () => {
    let down = 0;
    for (let index = 0; index < controls.length; index++) if (controls[index].query()) down++;
    ({ x: sticks[0], y: sticks[1] } = left.query());
    ({ x: sticks[2], y: sticks[3] } = right.query());
    return down;
  };
}
