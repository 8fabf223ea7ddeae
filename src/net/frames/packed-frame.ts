import type { Vector } from '../../core/events/events.js';
import type { ActionReader } from '../../core/frames/action-state.js';
import { check } from '../../core/support/check.js';
import { checkData, type BitReader, type BitWriter } from './bits.js';
import type { Mail } from './mail.js';

/** One seat's input in one tick. */
export interface SeatInput<A extends string = string> extends ActionReader<A> {
  /** The player is out of the match, and reads as at rest. */
  readonly isGone: boolean;
  /** The JSON of the tick's `gameMessages`. Read them as `shop.read(input)`. */
  readonly messages?: readonly string[];
}

// An action's first field has these bits.
export const PRESSED = 1;
export const JUST_PRESSED = 2;
export const JUST_RELEASED = 4;
export const JUST_CANCELLED = 8;

/** One whole number of a frame. */
export interface Field {
  readonly name: string;
  readonly bits: number;
  readonly min: number;
  readonly max: number;
  /** Which of its bits last into the next tick: all of a level's, and none of an edge's or a motion's. */
  readonly heldMask: number;
}

/** Where one action is among the fields. */
export interface Packing {
  readonly action: string;
  readonly start: number;
  end: number;
  /** An axis is one field. A vector is three: x, y, and whether it is at full tilt. */
  level?: {
    readonly at: number;
    readonly isVector: boolean;
    readonly range: number;
    readonly max: number;
    /** The field is the value itself. */
    readonly isInteger: boolean;
  };
  motion?: { readonly at: number; readonly step: number };
}

export interface Layout {
  readonly fields: readonly Field[];
  readonly packings: readonly Packing[];
  readonly byAction: ReadonlyMap<string, Packing>;
}

/** A tick's actions as whole numbers, which are the same on every machine. It never changes. */
export class PackedFrame implements SeatInput {
  // These are #private, since a world may keep a frame, and its checksum covers every ordinary field.
  readonly #layout: Layout;
  readonly #mail: Mail | undefined;
  #next: PackedFrame | undefined;

  constructor(
    layout: Layout,
    readonly values: readonly number[],
    readonly isGone = false,
    mail?: Mail,
  ) {
    this.#layout = layout;
    this.#mail = mail;
  }

  get layout(): Layout {
    return this.#layout;
  }

  get mail(): Mail | undefined {
    return this.#mail;
  }

  get messages(): readonly string[] {
    return this.#mail?.messages ?? [];
  }

  /** The prediction for the next tick: a player who is there, with the same levels and nothing else. Often it is this frame itself. */
  get predicted(): PackedFrame {
    if (this.#next) return this.#next;
    const held = this.values.map((value, at) => value & this.layout.fields[at].heldMask);
    const isPlain = !this.#mail && !this.isGone;
    return (this.#next = isPlain ? this.with(held) : new PackedFrame(this.layout, held));
  }

  withMail(mail: Mail | undefined): PackedFrame {
    return mail ? new PackedFrame(this.layout, this.values, this.isGone, mail) : this;
  }

  /** This frame if it has those values, so that equal frames in a row are one object. */
  with(values: readonly number[]): PackedFrame {
    for (let at = 0; at < values.length; at++)
      if (values[at] !== this.values[at]) return new PackedFrame(this.layout, values);
    return this;
  }

  pressed(action: string): boolean {
    return this.has(action, PRESSED);
  }

  justPressed(action: string): boolean {
    return this.has(action, JUST_PRESSED);
  }

  justReleased(action: string): boolean {
    return this.has(action, JUST_RELEASED);
  }

  justCancelled(action: string): boolean {
    return this.has(action, JUST_CANCELLED);
  }

  value(action: string): number {
    const { level } = this.packingOf(action);
    const { x, y } = this.vector(action);
    return !level?.isVector
      ? x
      : this.values[level.at + 2]
        ? level.range
        : Math.sqrt(x * x + y * y);
  }

  vector(action: string): Vector {
    const { level, start } = this.packingOf(action);
    if (!level) return { x: this.values[start] & PRESSED, y: 0 };
    const { at, isVector, range, max } = level;
    const x = this.values[at];
    if (level.isInteger) return { x, y: 0 };
    const y = isVector ? this.values[at + 1] : 0;
    const full = (isVector && this.values[at + 2] && Math.sqrt(x * x + y * y)) || max;
    return { x: (x / full) * range, y: (y / full) * range };
  }

  delta(action: string): Vector {
    const { motion } = this.packingOf(action);
    return motion
      ? { x: this.values[motion.at] * motion.step, y: this.values[motion.at + 1] * motion.step }
      : { x: 0, y: 0 };
  }

  /** What JSON and checksums see. */
  toJSON(): unknown {
    return [this.isGone, ...this.values, ...this.messages];
  }

  private has(action: string, bit: number): boolean {
    return (this.values[this.packingOf(action).start] & bit) > 0;
  }

  private packingOf(action: string): Packing {
    const packing = this.layout.byAction.get(action);
    if (!packing) check(false, 'An action that is read from a frame', 'in its frameCodec', action);
    return packing!;
  }
}

export const restingFrame = (layout: Layout, isGone = false): PackedFrame =>
  new PackedFrame(
    layout,
    layout.fields.map(() => 0),
    isGone,
  );

/** The nearest whole number that the field can hold. Both signs round alike, and NaN is 0. */
export const quantize = ({ min, max }: Field, value: number): number =>
  Math.min(Math.max(Math.sign(value) * Math.round(Math.abs(value)), min), max) | 0;

/**
 * A state as values. Given the values of earlier states that no tick has had, it keeps their edges and
 * motion. `carry` holds the motion that rounding and range have left over, from one call to the next.
 */
export function packValues(
  { fields, packings }: Layout,
  state: ActionReader,
  carry: number[] = [],
  pending?: readonly number[],
): number[] {
  const values: number[] = [];
  const add = (value: number): unknown => values.push(quantize(fields[values.length], value));
  for (const { action, start, level, motion } of packings) {
    values.push(
      ((pending?.[start] ?? 0) & ~PRESSED) |
        (state.pressed(action) ? PRESSED : 0) |
        (state.justPressed(action) ? JUST_PRESSED : 0) |
        (state.justReleased(action) ? JUST_RELEASED : 0) |
        (state.justCancelled(action) ? JUST_CANCELLED : 0),
    );
    if (level?.isVector) {
      const { x, y } = state.vector(action);
      add((x / level.range) * level.max);
      add((y / level.range) * level.max);
      values.push(+(Math.abs(Math.sqrt(x * x + y * y) / level.range - 1) < 1e-9));
    } else if (level?.isInteger) {
      const value = state.value(action);
      if (!(Math.abs(Math.round(value)) <= level.max))
        check(false, `The value of ${action}`, `within ±${level.max}, for its bits`, value);
      add(value);
    } else if (level) add((state.value(action) / level.range) * level.max);
    if (!motion) continue;
    const { x, y } = state.delta(action);
    for (let at = motion.at; at < motion.at + 2; at++) {
      const steps =
        (at > motion.at ? y : x) / motion.step + (carry[at] ?? 0) + (pending?.[at] ?? 0);
      add(steps);
      carry[at] = Number.isFinite(steps) ? steps - values[at] : 0;
    }
  }
  return values;
}

/** Makes the edges lead from `before` to these values, where a player's own input has a gap. */
export function withMissingEdges(
  { layout, values: before }: PackedFrame,
  values = before.map(() => 0),
): number[] {
  for (const { start } of layout.packings) {
    // The release of a press that has been cancelled already, or was never sent.
    const isStale =
      !(values[start] & JUST_PRESSED) ||
      (values[start] & PRESSED && values[start] & JUST_CANCELLED);
    if (isStale && !(before[start] & PRESSED)) values[start] &= PRESSED | JUST_PRESSED;
    if (values[start] & ~before[start] & PRESSED) values[start] |= JUST_PRESSED;
    else if (before[start] & ~values[start] & PRESSED && !(values[start] & JUST_RELEASED))
      values[start] |= JUST_RELEASED | JUST_CANCELLED;
  }
  return values;
}

/** A stick mostly moves a little in a tick, so a field of at least this width may be sent as a step of −8 to 7. */
const STEPPED_BITS = 7;

/** A bit for each action says whether it differs from `base`. If so, one for each field follows, with its value. */
export function writeChanges(
  out: BitWriter,
  { layout, values }: PackedFrame,
  { values: base }: PackedFrame,
): void {
  for (const { start, end } of layout.packings) {
    let first = start;
    while (first < end && values[first] === base[first]) first++;
    if (!out.flag(first < end)) continue;
    for (let at = start; at < end; at++) {
      const [{ bits, min }, step] = [layout.fields[at], values[at] - base[at]];
      if (end - start > 1 && !out.flag(step !== 0)) continue;
      if (bits >= STEPPED_BITS && out.flag(step >= -8 && step < 8)) out.write(step + 8, 4);
      else out.write(values[at] - min, bits);
    }
  }
}

export function readChanges(reader: BitReader, base: PackedFrame): PackedFrame {
  const values = [...base.values];
  for (const { start, end } of base.layout.packings) {
    if (!reader.read(1)) continue;
    for (let at = start; at < end; at++) {
      const { bits, min, max } = base.layout.fields[at];
      if (end - start > 1 && !reader.read(1)) continue;
      if (bits >= STEPPED_BITS && reader.read(1)) values[at] += reader.read(4) - 8;
      else values[at] = reader.read(bits) + min;
      checkData(values[at] >= min && values[at] <= max);
    }
  }
  return base.with(values);
}
