import type { PlayersState } from '../src/core/players/players-frame.js';
import type { PackedFrame } from '../src/net/frames/packed-frame.js';

/** What a pipeline emits is usually a tick's state, but may be anything. */
const asState = (frame: unknown): Partial<PlayersState> | undefined => frame ?? undefined;

const isSeatAtRest = (seat: Partial<PackedFrame> | undefined): boolean =>
  seat?.isGone === false && seat.messages?.length === 0 && seat.values?.some(Boolean) === false;

/** False only for a tick's state that has no events, and a match's tick with everyone at rest. Of anything else, nothing is known. */
export function showsInput(frame: unknown): boolean {
  if (Array.isArray(frame) && frame.length > 0) return !frame.every(isSeatAtRest);
  return asState(frame)?.events?.length !== 0;
}

/** The seats of a state of several players. They are the same object until one changes. */
export const seatsOf = (frame: unknown): unknown => asState(frame)?.seats;
