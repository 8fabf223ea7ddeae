import { GameInputs } from 'game-inputs';

export const lacks = ['PadRightTrigger'];

export function create(controls) {
  const inputs = new GameInputs(document.body);
  inputs.bind('jump', ...controls.map((control) => control.replace('MouseRight', 'Mouse3')));
  let presses = 0;
  inputs.down.on('jump', () => presses++);
  return {
    frame() {
      inputs.tick();
      return { isDown: inputs.state.jump, presses };
    },
    rebind(code) {
      inputs.unbind('jump');
      inputs.bind('jump', code);
    },
    setActive: (isActive) => (inputs.disabled = !isActive),
  };
}
