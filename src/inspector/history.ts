import { noop } from 'rxjs';
import { isButton, isMotion } from '../core/controls/control-kind.js';
import type { RawInput } from '../core/events/events.js';
import { Holdings } from '../core/events/holdings.js';
import { ShadowStack, type LayerView } from './layer-views.js';

/**
 * Input that moved an action: one of the game's own layer, one of any other layer such as a menu,
 * or any action by pointing. An earlier kind is more likely to be what the user wants a test of.
 */
export const PLAY_KINDS = ['game', 'other', 'pointing'] as const;
export type PlayKind = (typeof PLAY_KINDS)[number];

export type Happening = { readonly time: number; readonly play?: PlayKind } & (
  { readonly event: RawInput } | { readonly layers: readonly LayerView[] }
);

/** What came in lately, and how things stood before it. */
export interface Excerpt {
  readonly layers: readonly LayerView[];
  readonly held: readonly RawInput[];
  readonly happenings: readonly Happening[];
}

export const MOST_HAPPENINGS = 2000;
/** A wait counts for at most this share of the span, so one key after a long wait keeps the play before it. */
const LONGEST_WAIT = 1 / 5;

/** Pointing, or a stick that moves no action. These come in floods, so they are dropped first. */
export function isFiller(happening: Happening): boolean {
  if (happening.play) return happening.play === 'pointing';
  if (!('event' in happening)) return false;
  const { control, value } = happening.event;
  return value !== 0 && (isMotion(control) || !isButton(control));
}

/** Folds happenings into the layers and the held controls that they leave. */
class StartingPoint {
  private layers: readonly LayerView[] = [];
  private readonly holdings = new Holdings<RawInput>();
  private readonly stack = new ShadowStack({}, noop);

  add(happening: Happening): void {
    if ('event' in happening) {
      this.holdings.track(happening.event);
      this.stack.input(happening.event);
    } else this.stack.follow((this.layers = happening.layers));
  }

  followedBy(happenings: readonly Happening[]): Excerpt {
    // A test would press a button that is waiting for a fresh press, such as the key that opened a menu.
    const isLive = (event: RawInput): boolean =>
      event.control === 'PadConnected' || this.stack.listenersOf(event).length > 0;
    return { layers: this.layers, held: this.holdings.held().filter(isLive), happenings };
  }
}

interface Entry {
  readonly happening: Happening;
  readonly playTime: number;
  /** Cached, since a full history is searched at every event. */
  readonly isFiller: boolean;
}

/** The last `span` ms of play. What is older is folded into a starting point. */
export class History {
  private readonly start = new StartingPoint();
  private readonly entries: Entry[] = [];
  /** Advances only from one use of a button or a stick to the next. */
  private playTime = 0;
  private lastPlayedAt = -Infinity;

  constructor(private readonly span: number) {}

  add(happening: Happening): void {
    const { entries, span } = this;
    if (happening.play && happening.play !== 'pointing') {
      this.playTime += Math.min(happening.time - this.lastPlayedAt, span * LONGEST_WAIT);
      this.lastPlayedAt = happening.time;
    }
    entries.push({ happening, playTime: this.playTime, isFiller: isFiller(happening) });
    while (entries[0].playTime < this.playTime - span) this.start.add(entries.shift()!.happening);
    if (entries.length <= MOST_HAPPENINGS) return;
    // Filler goes first, but not the newest: that may be all the mouse play there is.
    const filler = entries.findIndex((entry) => entry.isFiller);
    if (filler >= 0 && filler < MOST_HAPPENINGS / 2) entries.splice(filler, 1);
    else this.start.add(entries.shift()!.happening);
  }

  excerpt(): Excerpt {
    return this.start.followedBy(this.entries.map(({ happening }) => happening));
  }
}

/** The same excerpt, starting `count` happenings later. */
export function skip({ layers, held, happenings }: Excerpt, count: number): Excerpt {
  const start = new StartingPoint();
  start.add({ time: 0, layers });
  for (const event of held) start.add({ time: 0, event });
  for (const happening of happenings.slice(0, count)) start.add(happening);
  return start.followedBy(happenings.slice(count));
}
