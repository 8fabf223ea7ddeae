import { GameInputs } from 'game-inputs';

function create(actions) {
  const inputs = new GameInputs(document.body);
  for (const { name, keys } of actions) inputs.bind(name, ...keys);
  return inputs;
}

export function listen(actions, onPress) {
  const inputs = create(actions);
  for (const { name } of actions) inputs.down.on(name, onPress);
  // Its `tick` clears counters that callbacks do not need, so it is spared that.
  return () => {};
}

export function poll(actions, sticks) {
  const inputs = create(actions);
  sticks.fill(NaN);
  return () => {
    let down = 0;
    for (let index = 0; index < actions.length; index++)
      if (inputs.state[actions[index].name]) down++;
    inputs.tick();
    return down;
  };
}
