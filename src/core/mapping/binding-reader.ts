import {
  partsOf,
  type AnalogOptions,
  type AxisOptions,
  type Binding,
  type StickOptions,
} from '../bindings/bindings.js';
import { setDirection, shaper, type Level } from '../bindings/shaping.js';
import { isButton } from '../controls/control-kind.js';
import { PartReader } from './part-reader.js';

function resolveOpposites(
  negative: PartReader,
  positive: PartReader,
  rule: AxisOptions['opposite'],
): number {
  const negativeLevel = Math.abs(negative.value);
  const positiveLevel = Math.abs(positive.value);
  if (rule === 'neutral' || !negative.downAt || !positive.downAt)
    return positiveLevel - negativeLevel;
  return positive.downAt > negative.downAt === (rule === 'last') ? positiveLevel : -negativeLevel;
}

export function copyLevel(to: Level, from: Level): void {
  to.value = from.value;
  to.x = from.x;
  to.y = from.y;
  to.planar = from.planar;
}

/** Computes one binding's level from its parts. */
export class BindingReader implements Level {
  value = 0;
  x = 0;
  y = 0;
  planar = false;
  readonly type: string;
  /** Allows the fast path: the binding reads one control as a device sends it, and no chord suppresses it. */
  isPlain: boolean;
  readonly parts: PartReader[];
  readonly shape: ((level: Level) => void) | undefined;
  /** Whether a chord suppressed this binding in the current event. */
  isSuppressed = false;
  /** A chord's parts are never muted, so that Ctrl can stay down between two Ctrl+S. */
  private mutedUpTo = 0;
  private readonly opposite: AxisOptions['opposite'];

  /** `key` identifies the binding from one map to the next. */
  constructor(
    binding: Binding,
    readonly key: string,
    now: number,
  ) {
    const options: StickOptions & AxisOptions & AnalogOptions & { type: string } =
      typeof binding === 'string' ? { type: 'control' } : binding;
    const { type } = options;
    this.type = type;
    const hasOwnDeadzone = type === 'stick' || options.deadzone !== undefined || !!options.rest;
    this.parts = partsOf(binding).map((part) => new PartReader(part, hasOwnDeadzone));
    const [{ sources, ignoresDrift }] = this.parts;
    this.isPlain = /^(control|stick|analog)$/.test(type) && !ignoresDrift && sources.length === 1;
    this.opposite = options.opposite ?? 'neutral';
    if (/^(axis|vector|stick|analog)$/.test(type)) this.shape = shaper(options, type === 'stick');
    for (const part of this.parts) if (part.side || isButton(part.control)) this.mute(part, now);
  }

  /** Makes one part, or the whole of a chord, wait for a fresh press. */
  mute(part: PartReader, now: number): void {
    if (this.type === 'chord') this.mutedUpTo = now;
    else part.mutedUpTo = now;
  }

  /** Mutes every part, or releasing one of two opposite keys would press the other. */
  cancel(now: number): void {
    if (this.parts.length > 1) for (const part of this.parts) this.mute(part, now);
  }

  /** Whether every part but the last is down. */
  isArmed(): boolean {
    const { parts } = this;
    for (let index = parts.length - 2; index >= 0; index--) if (!parts[index].downAt) return false;
    return true;
  }

  read(now: number): void {
    const { parts, type, opposite } = this;
    let newest = 0;
    for (let index = 0; index < parts.length; index++) {
      parts[index].read(now);
      newest = Math.max(newest, parts[index].downAt);
    }
    if (type === 'axis') {
      this.value = resolveOpposites(parts[0], parts[1], opposite);
    } else if (type === 'vector') {
      const x = resolveOpposites(parts[0], parts[1], opposite);
      setDirection(this, x, resolveOpposites(parts[2], parts[3], opposite));
    } else {
      const last = parts[parts.length - 1];
      copyLevel(this, last);
      if (type === 'chord' && !(last.downAt && this.isArmed() && newest > this.mutedUpTo)) {
        this.value = this.x = this.y = 0;
      }
    }
    this.shape?.(this);
  }
}
