import type { Observable, SchedulerLike } from 'rxjs';
import type { RawInput } from '../core/events/events.js';
import type { Bytes } from '../core/events/recording.js';
import type { ActionReader } from '../core/frames/action-state.js';
import type { Game } from '../game/game.js';
import type { Tape } from '../tape/tape.js';
import type { FrameCodec } from './frames/frame-codec.js';
import type { MatchInputs } from './frames/match-inputs.js';

/** A way to one other machine. It may lose, repeat, cut and reorder messages. If `message$` ends, that machine has left. */
export interface Link {
  send(bytes: Bytes): void;
  readonly message$: Observable<Uint8Array>;
}

/** A game for `rollback`. It must be deterministic. */
export interface OnlineGame<World, A extends string = string, Effect = never> extends Game<
  World,
  MatchInputs<A>,
  Effect
> {
  readonly clone: (world: World) => World;
}

/** One tick of the players at this machine. Several are the states of `localPlayers`, or a list. */
export type LocalInput<A extends string> = ActionReader<A> | readonly ActionReader<A>[];

export interface RollbackOptions<A extends string = string> {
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
  /** Ms until a peer that has never answered is dropped. Default: 10,000. */
  readonly connectWithin?: number;
  /** Gets the confirmed ticks and their checksums, for `matchSimulation`. Give it the same `startup`. */
  readonly tape?: Tape<RawInput>;
}

/** What happened to the machine that has these seats. */
export type MatchEvent = { readonly seats: readonly number[] } & (
  | { readonly type: 'connected' | 'interrupted' | 'resumed' }
  /** Every survivor has the same `lastTick`, the last with that machine's input. */
  | { readonly type: 'dropped'; readonly lastTick: number }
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
  readonly status: 'connecting' | 'connected' | 'interrupted' | 'dropped';
  /** The round trip, in ms. */
  readonly ping: number;
  /** The share of its last two seconds of packets that were lost. */
  readonly loss: number;
  /** How many ticks this machine is ahead of it. */
  readonly lead: number;
  /** How many of its messages were stray, cut, oversized or foreign. */
  readonly ignored: number;
}

/** What `rollback` gives for each incoming state. */
export interface MatchState<World, Effect = never> {
  /** Draw it now: it may be changed or replaced by the next tick. */
  readonly world: World;
  readonly tick: number;
  /** The last tick that has been run with everyone's real input. */
  readonly confirmedTick: number;
  /** No new tick could run, for want of another machine's input. */
  readonly isStalled: boolean;
  /** How many ticks have just been run again. */
  readonly rollbackDepth: number;
  readonly events: readonly MatchEvent[];
  readonly effects: readonly EffectEvent<Effect>[];
  /** The figures are renewed several times a second. */
  readonly peers: readonly PeerStats[];
}
