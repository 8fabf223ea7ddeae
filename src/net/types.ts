import type { Observable, SchedulerLike } from 'rxjs';
import type { RawInput } from '../core/events/events.js';
import type { Bytes } from '../core/events/recording.js';
import type { Game } from '../game/game.js';
import type { Tape } from '../tape/tape.js';
import type { FrameCodec } from './frames/frame-codec.js';
import type { MatchInputs } from './frames/match-inputs.js';

/**
 * A way to one other machine. It may lose, repeat, cut and reorder messages. If `send` throws, or
 * `message$` fails or completes, that machine has gone.
 */
export interface Link {
  send(bytes: Bytes): void;
  readonly message$: Observable<Uint8Array>;
}

/** A game's rules, as `rollback` and `spectate` run them. It must be deterministic. */
export interface MatchGame<
  World,
  A extends string = string,
  Effect = never,
  Hello = unknown,
> extends Omit<Game<World, MatchInputs<A>, Effect>, 'start'> {
  /** `hellos[n]` is the `hello` of seat n. It is undefined if the seat gave none, or was dropped before it arrived. */
  // Unlike an optional parameter, a rest parameter also fits a `start` that requires `hellos`.
  start(this: void, startup: Uint8Array, ...hellos: (readonly (Hello | undefined)[])[]): World;
  /** No tick runs after the first in which it holds. The match completes once every machine has confirmed that tick. */
  readonly isOver?: (world: World) => boolean;
  /** With this and `restore`, a spectator or a returning player starts from a recent world, and not from the first tick. */
  readonly save?: (world: World) => string;
  readonly restore?: (saved: string) => World;
}

/** A game that can be rolled back. */
export interface OnlineGame<
  World,
  A extends string = string,
  Effect = never,
  Hello = unknown,
> extends MatchGame<World, A, Effect, Hello> {
  readonly clone: (world: World) => World;
}

export interface PlainRollbackOptions<A extends string = string> {
  readonly codec: FrameCodec<A>;
  /** The same players in the same order on every machine: `'local'`, or the link to that player. */
  readonly seats: readonly ('local' | Link)[];
  readonly scheduler: SchedulerLike;
  /** Default: none. */
  readonly startup?: Uint8Array;
  /** How many ticks this machine's input waits, up to 300. A stream changes it in mid-match. Default: 2. */
  readonly delay?: number | Observable<number>;
  /** How many ticks may be run on guesses, up to 600. 0 is lockstep. Default: 8. */
  readonly window?: number;
  /** The rate of the incoming states, which game time counts in. Default: 60. */
  readonly fps?: number;
  /** Ticks between two checksums, or 0 for none. Default: 60. */
  readonly checksumEvery?: number;
  /** Ms of silence until a peer is interrupted, and until it is dropped. Defaults: 750 and 5,000. */
  readonly interruptAfter?: number;
  readonly dropAfter?: number;
  /** Ms until the match starts without a peer that has not arrived. Default: it is waited for. */
  readonly connectWithin?: number;
  /** Gets the startup data, the hellos, the confirmed ticks and their checksums, for `matchSimulation`. */
  readonly tape?: Tape<RawInput>;
}

export interface RollbackOptions<A extends string = string> extends PlainRollbackOptions<A> {
  /** Links to machines that `spectate`. Each may come at any time. */
  readonly spectators?: Observable<Link>;
  /** Ms of game time for which a dropped player's seat is held. Every machine must give the same. Default: 0. */
  readonly rejoinWithin?: number;
  /** What this machine must give again to get its seats back. Default: its `hello`. */
  readonly secret?: string;
  /** How many ticks a returning machine runs for each state, while it catches up. Default: 200. */
  readonly catchUpTicks?: number;
}

export interface WithHello<Hello> {
  /** JSON for `start` on every machine, such as a chosen character. Several local seats give a list, with one for each. */
  readonly hello: Hello | readonly Hello[];
}

/**
 * - `'left'`: it unsubscribed, and all its input has arrived.
 * - `'crashed'`: its game threw.
 * - `'closed'`: its link ended, or its page started again.
 * - `'timeout'`: it was silent for too long.
 * - `'excluded'`: it has dropped this machine.
 */
export type DropReason = 'left' | 'crashed' | 'closed' | 'timeout' | 'excluded';

/** What happened to the machine that has these seats. */
export type MatchEvent = { readonly seats: readonly number[] } & (
  | { readonly type: 'connected' | 'interrupted' | 'resumed' }
  /** It has not arrived within `interruptAfter`, and the match waits for it. */
  | { readonly type: 'waiting' }
  /** Its tab is hidden or paused, so its players are at rest until it is `'resumed'`. */
  | { readonly type: 'away' }
  /** Every survivor has the same `lastTick`, the last with that machine's input. */
  | { readonly type: 'dropped'; readonly lastTick: number; readonly reason: DropReason }
  /** It is catching up to take its seats again, or its time for that has run out. */
  | { readonly type: 'rejoining' | 'expired' }
  /** Every machine has the same `tick`, the first with its input again. */
  | { readonly type: 'rejoined'; readonly tick: number }
  /** Its world differs from ours after `tick`. This is reported once. */
  | { readonly type: 'desync'; readonly tick: number }
);

/** Each effect is `'started'` once, when it first turns up, and later either `'confirmed'` or `'withdrawn'`. */
export interface EffectEvent<Effect> {
  readonly type: 'started' | 'confirmed' | 'withdrawn';
  readonly tick: number;
  readonly effect: Effect;
}

export interface PeerStats {
  readonly seats: readonly number[];
  readonly status: 'connecting' | 'connected' | 'interrupted' | 'away' | 'dropped' | 'rejoining';
  /** The round trip, in ms. */
  readonly ping: number;
  /** The share of its last two seconds of packets that were lost. */
  readonly loss: number;
  /** How many ticks this machine is ahead of it. */
  readonly lead: number;
  /** How many of its messages were stray, cut, oversized or foreign. */
  readonly ignored: number;
}

/** What `rollback` gives for each incoming state, and `spectate` at each tick. */
export interface MatchState<World, Effect = never> {
  /** Draw it now: it may be changed or replaced by the next tick. With a `hello`, it is undefined until the match starts. */
  readonly world: World;
  /** `'waiting'` lasts until everyone has arrived. `'over'` is from when the last tick is confirmed. */
  readonly phase: 'waiting' | 'catching-up' | 'playing' | 'over';
  /** From 0 to 1 while catching up, and otherwise 1. */
  readonly progress: number;
  readonly tick: number;
  /** The last tick that has been run with everyone's real input. */
  readonly confirmedTick: number;
  /** No new tick could run, for want of another machine's input. */
  readonly isStalled: boolean;
  /** How many ticks have just been run again. */
  readonly rollbackDepth: number;
  readonly events: readonly MatchEvent[];
  /** Ticks that are run to catch up have none. */
  readonly effects: readonly EffectEvent<Effect>[];
  /** The figures are renewed several times a second. */
  readonly peers: readonly PeerStats[];
}
