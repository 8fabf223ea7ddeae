import { GamepadDevice, InputDevice } from 'pixijs-input-devices';

const BUTTONS = [
  'Face1',
  'Face2',
  'Face3',
  'Face4',
  'LeftShoulder',
  'RightShoulder',
  'LeftTrigger',
  'RightTrigger',
  'Back',
  'Start',
  'LeftStickClick',
  'RightStickClick',
  'DpadUp',
  'DpadDown',
  'DpadLeft',
  'DpadRight',
];

/** In place of its default menu bindings, which the others do not have. */
export function configure(actions) {
  const onPad = actions.filter(({ button }) => button !== undefined);
  InputDevice.keyboard.options.binds = Object.fromEntries(
    actions.map(({ name, keys }) => [name, keys]),
  );
  GamepadDevice.defaultOptions.binds = Object.fromEntries(
    onPad.map(({ name, button }) => [name, [BUTTONS[button]]]),
  );
  InputDevice.add(InputDevice.keyboard);
}

export function listen(actions, onPress) {
  configure(actions);
  for (const { name } of actions) InputDevice.keyboard.onBindDown(name, onPress);
  return () => InputDevice.update();
}

export function poll(actions, sticks) {
  configure(actions);
  return () => {
    InputDevice.update();
    const { keyboard } = InputDevice;
    const pad = InputDevice.gamepads[0];
    let down = 0;
    for (let index = 0; index < actions.length; index++) {
      if (keyboard.bindDown(actions[index].name) || pad.bindDown(actions[index].name)) down++;
    }
    ({ x: sticks[0], y: sticks[1] } = pad.leftJoystick);
    ({ x: sticks[2], y: sticks[3] } = pad.rightJoystick);
    return down;
  };
}
