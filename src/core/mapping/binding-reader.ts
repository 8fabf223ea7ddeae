import type { AxisOptions } from '../bindings/bindings.js';
import { setDirection, shaper, type Level } from '../bindings/shaping.js';
import type { CompiledBinding } from './compiled-binding.js';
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
  readonly parts: PartReader[];
  readonly shape: ((level: Level) => void) | undefined;
  /** Whether a chord suppressed this binding in the current event. */
  isSuppressed = false;
  /** A chord's parts are never muted, so that Ctrl can stay down between two Ctrl+S. */
  private mutedUpTo = 0;
  private readonly opposite: AxisOptions['opposite'];

  readonly key: string;

  constructor({ key, options, parts, isShaped }: CompiledBinding, now: number) {
    this.key = key;
    this.type = options.type;
    this.parts = parts.map((part) => new PartReader(part));
    this.opposite = options.opposite ?? 'neutral';
    this.shape = isShaped ? shaper(options, options.type === 'stick') : undefined;
    for (const part of this.parts) if (part.compiled.waitsForPress) this.mute(part, now);
  }

  /** Makes one part, or the whole of a chord, wait for a fresh press. */
  private mute(part: PartReader, now: number): void {
    if (this.type === 'chord') this.mutedUpTo = now;
    else part.mutedUpTo = now;
  }

  /** Mutes every part, or releasing one of two opposite keys would press the other. */
  cancel(now: number): void {
    if (this.parts.length > 1) for (const part of this.parts) this.mute(part, now);
  }

  /** Gives way to a chord that is down and shares the part, until that is pressed again. */
  suppress(part: PartReader, now: number): void {
    // A press that completes the chord never reached the binding, so the rest of it may stay.
    if (part.downAt && part.downAt < now && (this.value || this.type !== 'chord')) {
      this.cancel(now);
      this.isSuppressed = true;
    }
    this.mute(part, now);
    this.read(now);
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
