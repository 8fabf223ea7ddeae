// One operation is a frame in which each player has four button events and moves both sticks.
import { createController, inputMap, localPlayers, stick } from 'marblepad';
import { Subject } from 'rxjs';

const BUTTONS = ['PadSouth', 'PadEast', 'PadWest', 'PadNorth'];
const map = inputMap({
  ...Object.fromEntries(BUTTONS.map((control) => [control, control])),
  move: stick('PadLeftStick'),
  look: stick('PadRightStick'),
});

/** Without `players`, it is the controller of a one-player game. */
export function setUp({ players }) {
  const raw$ = new Subject();
  const controller = createController(map, {
    players: players && localPlayers(),
    devices: () => raw$,
  });
  const pads = Array.from({ length: players ?? 1 }, (_, index) => {
    const device = `pad${index}`;
    if (players) controller.join(device);
    const reader = players ? controller.player(index + 1) : controller;
    const frames = [0, 1].map((turn) => [
      ...BUTTONS.map((control, at) => ({ device, control, value: (at + turn) % 2 })),
      ...['PadLeftStick', 'PadRightStick'].map((control) => ({
        device,
        control,
        value: 0.6 + turn / 4,
        x: 0.6 + turn / 4,
        y: 0,
      })),
    ]);
    return { frames, statuses: Object.keys(map).map((action) => reader.action(action)) };
  });
  let turn = 0;
  return (count) => {
    let right = 0;
    for (let done = 0; done < count; done++) {
      turn ^= 1;
      for (const { frames } of pads) for (const event of frames[turn]) raw$.next(event);
      controller.update(1000 / 60);
      let down = 0;
      for (const { statuses } of pads) for (const { pressed } of statuses) if (pressed) down++;
      if (down === 4 * pads.length) right++;
    }
    return right;
  };
}
