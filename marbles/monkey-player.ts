import { isPlanar, kindOf } from '../src/core/controls/control-kind.js';
import { isPad, type Control, type Device, type PadDevice } from '../src/core/controls/controls.js';
import { planarInput, type RawInput } from '../src/core/events/events.js';
import type { Recording, TimedEvent } from '../src/core/events/recording.js';
import { motionInput } from '../src/core/hardware/motion.js';
import { VirtualInput } from './virtual-input.js';

interface ControlMove {
  readonly type: 'control';
  readonly device: Device;
  readonly control: Control;
  readonly x: number;
  readonly y: number;
}

export type Move =
  ControlMove | { readonly type: 'unplug'; readonly device: PadDevice } | { readonly type: 'blur' };

function moveControl(input: VirtualInput, { device, control, x, y }: ControlMove): void {
  if (isPad(device) && !input.levelOf(device, 'PadConnected')) input.plugIn(device);
  const last = input.levelOf(device, control);
  if (control === 'MouseMove' || control === 'Wheel') {
    if (x || y) input.send(motionInput(control, x * 32, y * 32));
  } else if (control === 'WheelUp' || control === 'WheelDown') {
    input.send({ device, control, value: 1 }, { device, control, value: 0 });
  } else if (isPlanar(control)) {
    if (x !== (last?.x ?? 0) || y !== (last?.y ?? 0))
      input.send(planarInput(device, control, x, y));
  } else {
    const kind = kindOf(control);
    const value = kind === 'axis' ? x : kind === 'trigger' ? Math.abs(x) : last ? 0 : 1;
    if (value !== (last?.value ?? 0)) input.send({ device, control, value });
  }
}

/** Turns any list of moves, each after a wait, into input that real devices could have sent. */
export function playMoves(
  moves: readonly [number, Move][],
  lastWait: number,
  endAtRest: boolean,
): Recording<RawInput> {
  const events: TimedEvent<RawInput>[] = [];
  let time = 0;
  const input = new VirtualInput((event) => events.push({ time, event }));
  for (const [wait, move] of moves) {
    time += wait;
    if (move.type === 'control') moveControl(input, move);
    else if (move.type === 'blur') input.blur();
    else if (input.levelOf(move.device, 'PadConnected')) input.unplug(move.device);
  }
  if (endAtRest) input.letGo();
  return { startup: new Uint8Array(), duration: time + lastWait, events };
}
