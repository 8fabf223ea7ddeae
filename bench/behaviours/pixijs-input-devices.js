import { GamepadDevice, InputDevice } from 'pixijs-input-devices';

export const lacks = ['MouseRight'];

export function create(controls) {
  const { keyboard } = InputDevice;
  keyboard.configureBinds({ jump: controls.filter((control) => control.startsWith('Key')) });
  GamepadDevice.configureDefaultBinds({ jump: ['RightTrigger'] });
  let presses = 0;
  InputDevice.onBindDown('jump', ({ repeat }) => repeat || presses++);
  return {
    frame() {
      InputDevice.update();
      const isDown = [keyboard, ...InputDevice.gamepads].some((device) => device.bindDown('jump'));
      return { isDown, presses };
    },
    rebind: (code) => keyboard.configureBinds({ jump: [code] }),
  };
}
