import { checkedPartOf } from '../../core/checksums/checked-part.js';
import type { Control } from '../../core/controls/controls.js';
import type { Codec } from '../frames/frame-codec.js';
import type { MatchGame } from '../types.js';
import { hashOfText } from '../wire/handshake.js';

// A match on a tape: each whole number of each seat's frame is a control, which keeps its value until the next event.

/** The first event, whose `id` has the tick rate and the codec's hash. */
export const MATCH = 'Match' as Control;
/** Ends that `id`. An older tape lacks it: its steps got no `ms`, and so get none in a replay. */
export const GIVES_MS = ' ms';
/**
 * The second, whose `value` is the number of seats and whose `id` is the startup data. The hellos follow it.
 * An older tape lacks it: its startup data is in its header, and its match knew no `isOver`.
 */
export const STARTUP = 'MatchStartup' as Control;

export const textControl = (seat: number, kind: 'Hello' | 'Message'): Control =>
  `Seat${seat}${kind}` as Control;

export const controlsOf = ({ rest }: Codec, seat: number): Control[] =>
  [...rest.layout.fields.map(({ name }) => `Seat${seat}:${name}`), `Seat${seat}Gone`] as Control[];

export const matchId = (codec: Codec, fps: number): string =>
  `${fps} ${hashOfText(codec.signature)}`;

/** What a tape's checksums are of. They cover `isOver`, so that a changed ending does not verify. */
export function tapedPartOf<World>(
  game: Pick<MatchGame<World>, 'isOver' | 'checksumOf'>,
  world: World,
): unknown {
  const part = checkedPartOf(game, world);
  return game.isOver?.(world) ? { over: part } : part;
}
