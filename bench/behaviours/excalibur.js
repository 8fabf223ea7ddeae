import { Engine, PointerButton } from 'excalibur';

export const lacks = [];

export function create(controls) {
  const { input, canvas } = new Engine({ width: 64, height: 64, suppressConsoleBootMessage: true });
  const { keyboard, gamepads, pointers } = input;
  let codes = controls;
  let presses = 0;
  let isRightDown = false;
  const pad = controls.includes('PadRightTrigger') ? gamepads.at(0) : undefined;
  keyboard.on('press', ({ key }) => codes.includes(key) && presses++);
  pointers.on('down', ({ button }) => (isRightDown ||= button === PointerButton.Right));
  return {
    element: canvas,
    frame() {
      gamepads.update();
      if (pad?.wasButtonPressed(7)) presses++;
      const isDown = codes.some((code) => keyboard.isHeld(code)) || !!pad?.isButtonHeld(7);
      pointers.update();
      keyboard.update();
      return { isDown: isDown || isRightDown, presses };
    },
    // It has no bindings: a game asks for another key.
    rebind: (code) => (codes = [code]),
    setActive: (isActive) => input.setEnabled(isActive),
  };
}
