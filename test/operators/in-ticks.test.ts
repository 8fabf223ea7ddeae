import * as pad from 'marblepad';
import { expect, it } from 'vitest';
import { chart } from '../support/lanes.js';
import { rig } from '../support/rig.js';

it('counts a window in ticks', () =>
  chart(
    'actions',
    (_, { tick$ }) => pad.inTicks(tick$, (ticks) => pad.multiTap(2, 2, ticks)),
    `
    jump  -pr--pr--pr------pr-
    tick  t---t---t---t---t---
    =>
    jump  -----x--------------`,
  ));

it('refuses a bad window at the call', () => {
  expect(() =>
    pad.inTicks(pad.ticks(60, new pad.GameClock()), (ticks) => pad.longPress(0, ticks)),
  ).toThrow('duration');
});

it.each([
  [5, 17],
  [6, 0],
])("matches presses %d of a controller's ticks apart, wherever in the tick", (apart, matches) => {
  const moves = { twice: { steps: ['jump', 'jump'], gap: 6 } };
  const { devices, heard } = rig({
    through: (_, tick$) => pad.inTicks(tick$, (ticks) => pad.sequences(moves, ticks)),
  });
  for (let late = 0; late < 17; late++) {
    devices
      .waitTicks(20)
      .wait(late % 16)
      .tap('Space')
      .waitTicks(apart)
      .wait(15 - (late % 16))
      .tap('Space');
  }
  expect(heard().filter((event) => event === 'twice press')).toHaveLength(matches);
});

it("shows a long press in the controller's tick that completes it", () => {
  const through = (_, tick$) =>
    pad.deriveAction(
      'leap',
      'jump',
      pad.inTicks(tick$, (ticks) => pad.longPress(3, ticks)),
    );
  const { devices, states } = rig({ through });
  devices.press('Space').waitTicks(4);
  expect(states.map((state) => state.justPressed('leap'))).toEqual([false, false, true, false]);
});
