// Reads recorded play, `{ frame, control, value }` a line, as if it came from keys and pads.
import { axis, inputMap, stick } from 'marblepad';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** As `gamepads` rounds. */
const level = (value) => Math.round(value * 32768) / 32768 + 0;

const PAD_BUTTONS = {
  A: 'PadSouth',
  B: 'PadWest',
  X: 'PadEast',
  Y: 'PadNorth',
  Z: 'PadRightBumper',
  L: 'PadLeftClick',
  R: 'PadRightClick',
  Start: 'PadStart',
  triggerL: 'PadLeftTrigger',
  triggerR: 'PadRightTrigger',
};
const KEYS = { fire: 'ControlLeft', use: 'Space' };
const SLOTS = { weapon: 'Digit', artifact: 'Numpad' };
const OPPOSITES = { forward: ['KeyS', 'KeyW'], fly: ['Insert', 'PageUp'] };
const STICK_AXES = {
  strafe: ['PadLeftStick', 'x', 1 / 50],
  turn: ['PadRightStick', 'x', -1 / 128],
  stickX: ['PadLeftStick', 'x', 1],
  stickY: ['PadLeftStick', 'y', -1],
  cStickX: ['PadRightStick', 'x', 1],
  cStickY: ['PadRightStick', 'y', -1],
};
const LETTERS = [...'CDGJKLNRSUVXZ'].map((letter) => `Key${letter}`);

/** Binds everything that `loadPlay` makes. */
export const playMap = inputMap({
  move: stick('PadLeftStick'),
  look: 'PadRightStick',
  forward: axis(...OPPOSITES.forward),
  fly: axis(...OPPOSITES.fly),
  ...KEYS,
  ...PAD_BUTTONS,
  ...Object.fromEntries(LETTERS.map((key) => [key, key])),
  ...Object.fromEntries(
    Object.entries(SLOTS).map(([name, row]) => [
      name,
      [1, 2, 3, 4, 5, 6, 7, 8].map((n) => row + n),
    ]),
  ),
});

function translator(events) {
  const keysDown = new Map();
  const sticks = new Map();
  const add = (time, event) => events.push({ time, event });

  function holdOnly(time, name, control) {
    const old = keysDown.get(name);
    if (old === control) return;
    if (old) add(time, { device: 'keyboard', control: old, value: 0 });
    if (control) add(time, { device: 'keyboard', control, value: 1 });
    keysDown.set(name, control);
  }

  function tilt(time, device, [control, along, factor], value) {
    const last = sticks.get(device + control);
    const { x, y } = { x: 0, y: 0, ...last?.event, [along]: level(value * factor) };
    const event = { device, control, value: Math.sqrt(x * x + y * y), x, y };
    // A pad reports both axes of a stick in one event.
    if (last?.time === time) last.event = event;
    else sticks.set(device + control, events[add(time, event) - 1]);
  }

  return (time, given, value) => {
    const [, player = 1, name] = /^(?:p(\d)\.)?(.*)$/.exec(given);
    const device = `pad${player - 1}`;
    if (name === 'rawStickX') return;
    if (name in STICK_AXES) tilt(time, device, STICK_AXES[name], value);
    else if (name !== given) add(time, { device, control: PAD_BUTTONS[name], value: level(value) });
    else if (name in SLOTS) holdOnly(time, name, value ? SLOTS[name] + value : undefined);
    else if (name in OPPOSITES)
      holdOnly(time, name, value ? OPPOSITES[name][+(value > 0)] : undefined);
    else holdOnly(time, name, value ? (KEYS[name] ?? `Key${name}`) : undefined);
  };
}

export function loadPlay(path) {
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  const [{ fps, frames }, ...changes] = lines.map((line) => JSON.parse(line));
  const timeOf = (frame) => Math.round((frame * 1000) / fps);
  const events = [];
  const translate = translator(events);
  for (const { frame, control, value } of changes) translate(timeOf(frame), control, value);
  return { startup: new Uint8Array(), fps, duration: timeOf(frames), events };
}

export const filesIn = (folder, ending) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(ending))
    .map((name) => [name, join(folder, name)]);
