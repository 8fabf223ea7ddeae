import type { PlayersState } from '../src/core/players/players-frame.js';

/** What a pipeline emits is usually a tick's state, but may be anything. */
const asState = (frame: unknown): Partial<PlayersState> | undefined => frame ?? undefined;

/** False only for a tick's state that has no events. Of anything else, nothing is known. */
export const showsInput = (frame: unknown): boolean => asState(frame)?.events?.length !== 0;

/** The seats of a state of several players. They are the same object until one changes. */
export const seatsOf = (frame: unknown): unknown => asState(frame)?.seats;
