// The least that could do the job: no blur, modifiers, text fields, edges or thresholds.
function trackKeys(actions, onPress) {
  const counts = new Int32Array(actions.length);
  const byCode = new Map(
    actions.flatMap(({ keys }, index) => keys.map((code) => [code, { index, isDown: false }])),
  );
  const set = (code, isDown) => {
    const key = byCode.get(code);
    if (!key || key.isDown === isDown) return;
    key.isDown = isDown;
    if ((counts[key.index] += isDown ? 1 : -1) === 1 && isDown) onPress();
  };
  window.addEventListener('keydown', ({ code }) => set(code, true));
  window.addEventListener('keyup', ({ code }) => set(code, false));
  return counts;
}

export function listen(actions, onPress) {
  trackKeys(actions, onPress);
  return () => {};
}

export function poll(actions, sticks) {
  const counts = trackKeys(actions, () => {});
  return () => {
    const { buttons, axes } = navigator.getGamepads()[0];
    let down = 0;
    for (let index = 0; index < actions.length; index++) {
      const { button } = actions[index];
      if (counts[index] > 0 || (button !== undefined && buttons[button].pressed)) down++;
    }
    for (let axis = 0; axis < 4; axis++) sticks[axis] = axes[axis];
    return down;
  };
}
