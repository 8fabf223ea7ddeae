import { hashWorld } from '../core/checksums/world-hash.js';
import { messageOf } from '../core/support/result.js';
import type { DrawCalls } from './draw-calls.js';
import { mixWord } from './hashing.js';
import { InlineStyles } from './inline-styles.js';
import type { Markup } from './markup.js';

/** Also true of `{ x: game.xx }`, whose every field is misspelt. */
const isNothing = (state: unknown): boolean =>
  state === undefined ||
  state === null ||
  (Object.getPrototypeOf(state) === Object.prototype &&
    Object.values(state).every((field) => field === undefined)) ||
  (Array.isArray(state) && state.length > 0 && state.every((item) => item === undefined));

/** Makes the number that a frame's checksum is of. */
export class Fingerprint {
  /** Why the last one says nothing of the game. */
  private blindness: string | undefined = undefined;
  private firstMarkup: number | undefined = undefined;
  private hasMarkupChanged = false;
  private readonly styles = new InlineStyles();

  constructor(
    private readonly drawCalls: DrawCalls,
    private readonly markup: Markup,
    private readonly checksumOf: (() => unknown) | undefined,
  ) {}

  take(): number {
    // The markup is read in either case, since that also finds iframes and password fields.
    const markup = this.markup.hash();
    const drawn = this.drawCalls.take();
    if (this.checksumOf) return this.ofState(this.checksumOf);
    this.hasMarkupChanged ||= markup !== (this.firstMarkup ??= markup);
    return mixWord(mixWord(drawn, markup), this.styles.hash());
  }

  /** Why agreeing checksums would not show that two runs are the same, if so. */
  doubt(): string | undefined {
    if (this.checksumOf) return this.blindness;
    if (this.drawCalls.hasAny || this.hasMarkupChanged) return undefined;
    return 'The page drew on no canvas and its markup never changed, so there is nothing to compare. Give it a checksumOf.';
  }

  /** Whether the page has shown a NaN, or its state now holds one. */
  hasNaN(): boolean {
    if (!this.checksumOf || this.blindness) return this.drawCalls.hasNaN || this.markup.hasNaN;
    const values = new Set([this.checksumOf()]);
    // A set's iterator also visits what is added on the way.
    for (const value of values)
      if (typeof value === 'object' && value)
        for (const inner of Object.values(value)) values.add(inner);
    return values.has(NaN);
  }

  /** The game may not exist yet in the first frames, so a failure counts only if it lasts to the end. */
  private ofState(checksumOf: () => unknown): number {
    try {
      const state = checksumOf();
      const isEmpty = isNothing(state);
      this.blindness = isEmpty
        ? 'checksumOf returns nothing at the end, so there is nothing to compare.'
        : undefined;
      return hashWorld(state);
    } catch (error) {
      this.blindness = `checksumOf fails at the end: ${messageOf(error)}`;
      return 0;
    }
  }
}
