import { partsOf, type Binding, type StickBinding } from '../../core/bindings/bindings.js';
import { STICK_DEADZONE } from '../../core/bindings/shaping.js';
import { sourcesOf } from '../../core/controls/control-kind.js';
import type { RawInput } from '../../core/events/events.js';
import type { Sample } from '../lanes.js';
import { COLOURS } from './styles.js';

function clearedContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext('2d')!;
  context.clearRect(0, 0, canvas.width, canvas.height);
  return context;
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
  const context = clearedContext(canvas);
  const xOf = (time: number): number => (1 - (now - time) / span) * (width - 3);
  samples.forEach(({ time, value, isCancelled }, index) => {
    const bar = Math.min(Math.abs(value), 1) * height;
    const length = Math.max(xOf(samples[index + 1]?.time ?? now) - xOf(time), 3);
    context.fillStyle = isCancelled ? COLOURS.warning : colour;
    if (isCancelled) context.fillRect(xOf(time), 0, 4, height);
    else context.fillRect(xOf(time), value < 0 ? 0 : height - bar, length, bar);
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
  const context = clearedContext(canvas);
  const centre = canvas.width / 2;
  const fullRadius = centre - 8;
  const circle = (atX: number, atY: number, radius: number): void => {
    context.beginPath();
    context.arc(centre + atX * fullRadius, centre + atY * fullRadius, radius, 0, 2 * Math.PI);
  };
  context.lineWidth = 2;
  context.strokeStyle = COLOURS.line;
  circle(0, 0, fullRadius);
  context.stroke();
  context.fillStyle = `${COLOURS.warning}66`;
  const size = (zone?.size ?? 0) * fullRadius;
  if (zone?.isRound) circle(0, 0, size);
  else {
    context.beginPath();
    context.rect(centre - size, 8, 2 * size, 2 * fullRadius);
    context.rect(8, centre - size, 2 * fullRadius, 2 * size);
  }
  context.fill();
  context.fillStyle = COLOURS.control;
  circle(x, y, 6);
  context.fill();
}
