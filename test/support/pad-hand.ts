/** Works a page's stand-in pad. Each change lasts a few frames, so that a poll sees it. */
export function padOn(page, index = 0, fields = { id: 'DualSense (Vendor: 054c Product: 0ce6)' }) {
  const change = (edit) =>
    page.evaluate(
      async ([index, fields, { button, axis, value, stick }]) => {
        const frames = async () => {
          for (let count = 0; count < 3; count++) await new Promise(requestAnimationFrame);
        };
        if (!window.standIn.pads[index]) {
          window.standIn.plugIn(index, fields);
          await frames();
        }
        const pad = window.standIn.pads[index];
        if (button !== undefined) pad.buttons[button].value = value;
        if (axis !== undefined) pad.axes[axis] = value;
        if (stick) pad.axes.splice(0, 2, ...stick);
        await frames();
      },
      [index, fields, edit],
    );
  return {
    plugIn: () => change({}),
    hold: (button, value = 1) => change({ button, value }),
    async tap(...buttons) {
      for (const button of buttons) for (const value of [1, 0]) await change({ button, value });
    },
    async tilt(axis, ...values) {
      for (const value of values) await change({ axis, value });
    },
    /** Moves the left stick to each [x, y] in turn. */
    async push(...places) {
      for (const stick of places) await change({ stick });
    },
    unplug: () => page.evaluate((index) => window.standIn.unplug(index), index),
  };
}

export const [SOUTH, EAST, WEST, NORTH] = [0, 1, 2, 3];
export const [LEFT_BUMPER, RIGHT_BUMPER, RIGHT_TRIGGER] = [4, 5, 7];
export const [LEFT_TRIGGER, START, UP, DOWN, LEFT, RIGHT] = [6, 9, 12, 13, 14, 15];
