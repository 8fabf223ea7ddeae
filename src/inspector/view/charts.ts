import { partsOf, type Binding, type StickBinding } from '../../core/bindings/bindings.js';
import { STICK_DEADZONE } from '../../core/bindings/shaping.js';
import { sourcesOf } from '../../core/controls/control-kind.js';
import type { RawInput } from '../../core/events/events.js';
import type { Sample } from '../lanes.js';
import { COLOURS } from './styles.js';

function cleared(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const pen = canvas.getContext('2d')!;
  pen.clearRect(0, 0, canvas.width, canvas.height);
  return pen;
}

/** Time runs from left to right, and ends now. A cancellation is a mark of its own. */
export function drawLane(
  canvas: HTMLCanvasElement,
  samples: readonly Sample[],
  now: number,
  span: number,
  colour: string,
): void {
  const { width, height } = canvas;
  const pen = cleared(canvas);
  const xOf = (time: number): number => (1 - (now - time) / span) * (width - 3);
  samples.forEach(({ time, value, isCancelled }, index) => {
    const bar = Math.min(Math.abs(value), 1) * height;
    const length = Math.max(xOf(samples[index + 1]?.time ?? now) - xOf(time), 3);
    pen.fillStyle = isCancelled ? COLOURS.warning : colour;
    if (isCancelled) pen.fillRect(xOf(time), 0, 4, height);
    else pen.fillRect(xOf(time), value < 0 ? 0 : height - bar, length, bar);
  });
}

interface DeadZone {
  readonly size: number;
  readonly isRound: boolean;
}

/** The dead zone of the first binding that shapes the stick. */
export function deadZoneOf(bindings: readonly Binding[], stick: string): DeadZone | undefined {
  for (const binding of bindings) {
    const part = partsOf(binding).at(-1)!;
    if (typeof part !== 'string' || !sourcesOf(part).includes(stick)) continue;
    const { type, deadzone, zone } = binding as Partial<StickBinding>;
    const size = deadzone ?? (type === 'stick' ? STICK_DEADZONE : 0);
    return { size, isRound: part === stick && zone !== 'axial' };
  }
  return undefined;
}

export function drawStick(
  canvas: HTMLCanvasElement,
  { x = 0, y = 0 }: RawInput,
  zone: DeadZone | undefined,
): void {
  const pen = cleared(canvas);
  const centre = canvas.width / 2;
  const reach = centre - 8;
  const circle = (atX: number, atY: number, radius: number): void => {
    pen.beginPath();
    pen.arc(centre + atX * reach, centre + atY * reach, radius, 0, 2 * Math.PI);
  };
  pen.lineWidth = 2;
  pen.strokeStyle = COLOURS.line;
  circle(0, 0, reach);
  pen.stroke();
  pen.fillStyle = `${COLOURS.warning}66`;
  const size = (zone?.size ?? 0) * reach;
  if (zone?.isRound) circle(0, 0, size);
  else {
    pen.beginPath();
    pen.rect(centre - size, 8, 2 * size, 2 * reach);
    pen.rect(8, centre - size, 2 * reach, 2 * size);
  }
  pen.fill();
  pen.fillStyle = COLOURS.control;
  circle(x, y, 6);
  pen.fill();
}
