import { isNumberedAxis, isNumberedButton, isStickAxis, kindOf } from '../controls/control-kind.js';
import type { StickAxis } from '../controls/controls.js';
import type { PadButton } from '../controls/pad-buttons.js';
import type { RawInput } from '../events/events.js';
import { type PadLayoutSpec, type PadSource, STICK_AXES } from './pad-layout.js';
import { padModelOf } from './pad-model.js';

/** A control that a layout can place. */
export type LayoutControl = PadButton | StickAxis;

const TRAVEL = 0.5;
const NEAR = 0.2;
const JITTER = 0.05;

/** What one axis has done since the question was asked. */
interface AxisMotion {
  /** Undefined if it had never reported, and so reads 0 wherever it rests. */
  readonly rest: number | undefined;
  readonly first: number;
  min: number;
  max: number;
  last: number;
  moves: number;
}

/** Where the axis went and came back from, if it has done both. */
function farEndOf({ rest, first, min, max, last, moves }: AxisMotion): number | undefined {
  const full = max - last > last - min ? max : min;
  if (Math.abs(full - last) < TRAVEL) return undefined;
  if (rest !== undefined) return Math.abs(last - rest) < NEAR ? full : undefined;
  // One that began at the far end is a pedal still held down, unless it jumped there and back.
  const hasReturned =
    full !== first || Math.abs(last) < NEAR || (Math.abs(full) === 1 && moves === 2);
  return hasReturned ? full : undefined;
}

const indexOf = (control: string): number => Number(/\d+$/.exec(control));

/** The state machine behind `learnPadLayout`: finds which button or axis was moved and released. */
export class LayoutSurvey {
  private readonly controls: { [C in LayoutControl]?: PadSource } = {};
  private id = '';
  private hat: number | undefined;
  private isHatNext = false;
  private readonly levels = new Map<string, number>();
  private motions = new Map<string, AxisMotion>();
  private readonly pressed = new Set<string>();
  private tapped: string | undefined;

  /** Returns whether the pad really moved, so that the wait for it to settle starts again. */
  input({ control, value, id = '', cancelled }: RawInput, isOld: boolean): boolean {
    const before = this.levels.get(control);
    if (control === 'PadConnected') this.id = id;
    else if (cancelled) this.levels.delete(control);
    else this.levels.set(control, value);
    if (isOld || cancelled || control === 'PadConnected') return false;

    if (!isNumberedAxis(control)) {
      // A hat's direction is followed by the reading of its axis.
      this.isHatNext ||= !isNumberedButton(control);
      if (value >= TRAVEL) this.pressed.add(control);
      else if (this.pressed.delete(control)) this.tapped = control;
      return true;
    }
    if (this.isHatNext) this.hat ??= indexOf(control);
    this.isHatNext = false;
    const motion = this.motions.get(control) ?? {
      rest: before,
      first: value,
      min: value,
      max: value,
      last: value,
      moves: 0,
    };
    this.motions.set(control, {
      ...motion,
      min: Math.min(motion.min, value),
      max: Math.max(motion.max, value),
      last: value,
      moves: motion.moves + 1,
    });
    return Math.abs(value - (before ?? 0)) > JITTER;
  }

  /** Once the pad is still: whether the question is answered. A button that has a name skips it. */
  answers(asked: LayoutControl): boolean {
    const { tapped, controls } = this;
    const isTaken = (test: (source: PadSource) => boolean): boolean =>
      Object.values(controls).some(test);
    const axis = this.travelledAxis(asked);
    const button = tapped && isNumberedButton(tapped) ? indexOf(tapped) : undefined;
    if (axis && (button === undefined || kindOf(asked) !== 'button')) controls[asked] = axis;
    else if (button === undefined) return tapped === asked;
    else if (!isTaken((source) => 'button' in source && source.button === button)) {
      if (isStickAxis(asked)) return false;
      controls[asked] = { button };
    }
    return true;
  }

  /** Forgets what has moved, for the next question. */
  next(): void {
    this.motions = new Map();
    this.tapped = undefined;
  }

  result(): PadLayoutSpec {
    const { controls, hat, id } = this;
    const { vendor, product } = padModelOf(id);
    const model = vendor === undefined ? { vendor: 0, id } : { vendor, product };
    return { ...model, controls, ...(hat !== undefined && { hat }) };
  }

  private travelledAxis(asked: LayoutControl): PadSource | undefined {
    const isFree = (axis: number): boolean =>
      axis !== this.hat &&
      !STICK_AXES.some(
        (name) => (this.controls[name] as { axis?: number } | undefined)?.axis === axis,
      );
    const [furthest] = [...this.motions]
      .map(([control, motion]) => ({
        axis: indexOf(control),
        rest: motion.last,
        full: farEndOf(motion) ?? motion.last,
      }))
      .filter(({ axis, rest, full }) => full !== rest && isFree(axis))
      .sort((a, b) => Math.abs(b.full - b.rest) - Math.abs(a.full - a.rest));
    // A stick may not have been pushed to its rim, and calibration handles its range.
    return furthest && isStickAxis(asked)
      ? { ...furthest, full: Math.sign(furthest.full - furthest.rest) }
      : furthest;
  }
}
