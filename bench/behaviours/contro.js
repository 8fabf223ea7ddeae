import { and, Gamepad, Keyboard, Mouse } from 'contro';

export const lacks = [];

export function create(controls) {
  const [keyboard, gamepad, mouse] = [
    new Keyboard(),
    new Gamepad(),
    new Mouse({ canvas: document.body }),
  ];
  const controlOf = (name) =>
    name.startsWith('Key')
      ? keyboard.key(name[3])
      : name === 'MouseRight'
        ? mouse.button('right')
        : gamepad.button(7);
  let bound = controls.map(controlOf);
  let presses = 0;
  return {
    frame() {
      if (bound.filter(({ trigger }) => trigger.query()).length > 0) presses++;
      return { isDown: bound.some((control) => control.query()), presses };
    },
    rebind: (code) => (bound = [controlOf(code)]),
  };
}

export function createShortcuts() {
  const keyboard = new Keyboard();
  const [save, crouch] = [and(keyboard.key('Control'), keyboard.key('S')), keyboard.key('S')];
  return () => ({ save: save.query(), crouch: crouch.query() });
}

export function createDirection() {
  const move = new Keyboard().directionalKeys('wasd');
  return () => move.query();
}
