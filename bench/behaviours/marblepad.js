import { chord, createController, inputMap, vector } from 'marblepad';

export const lacks = [];

export function create(controls) {
  const controller = createController(inputMap({ jump: controls }), {
    states: { menu: { map: {} } },
  });
  let presses = 0;
  controller.on('jump', 'press', () => presses++);
  return {
    frame: () => ({ isDown: controller.update(17).pressed('jump'), presses }),
    rebind: (code) => controller.setMap('game', inputMap({ jump: code })),
    setActive: (isActive) => controller[isActive ? 'leave' : 'enter']('menu'),
  };
}

export function createShortcuts() {
  const controller = createController(inputMap({ save: chord('Control', 'KeyS'), crouch: 'KeyS' }));
  return () => {
    const state = controller.update(17);
    return { save: state.pressed('save'), crouch: state.pressed('crouch') };
  };
}

export function createDirection() {
  const move = vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' });
  const controller = createController(inputMap({ move }));
  return () => controller.update(17).vector('move');
}
