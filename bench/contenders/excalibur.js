// Its keyboard and pads alone, without an engine. It has no named actions, so a table stands in.
import { Gamepads, Keyboard } from 'excalibur';

function createKeyboard() {
  const keyboard = new Keyboard();
  keyboard.init({ global: window });
  return keyboard;
}

export function listen(actions, onPress) {
  const keyboard = createKeyboard();
  const handlers = new Map(actions.flatMap(({ keys }) => keys.map((code) => [code, onPress])));
  keyboard.on('press', ({ key }) => handlers.get(key)?.());
  return () => keyboard.update();
}

export function poll(actions, sticks) {
  const keyboard = createKeyboard();
  let gamepads, pad;
  return () => {
    pad ??= (gamepads = new Gamepads()).at(0);
    gamepads.update();
    let down = 0;
    for (let index = 0; index < actions.length; index++) {
      const { keys, button } = actions[index];
      if (
        keyboard.isHeld(keys[0]) ||
        (button === undefined ? keyboard.isHeld(keys[1]) : pad.isButtonHeld(button))
      )
        down++;
    }
    for (let axis = 0; axis < 4; axis++) sticks[axis] = pad.getAxes(axis);
    keyboard.update();
    return down;
  };
}
