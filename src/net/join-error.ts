export type JoinFailure =
  | 'seat-taken'
  | 'too-late'
  | 'left-behind'
  | 'host-gone'
  | 'full'
  | 'history-gone'
  | 'wrong-restore'
  | 'desync';

const MESSAGES: Record<JoinFailure, string> = {
  'seat-taken':
    'This seat is held for another player. To take it again, give the same secret as before, or else the same hello.',
  'too-late': 'This seat is no longer held: rejoinWithin has run out.',
  'left-behind':
    'The match has gone on without this machine. With rejoinWithin, subscribe again to rejoin it.',
  'host-gone': 'The machine that this one was joining has gone, or does not answer.',
  full: 'That machine has as many spectators as it takes.',
  'history-gone':
    'The input from the start of the match is no longer kept. Joining now needs a game with save and restore, and no tape.',
  'wrong-restore':
    "The game's restore threw, or made another world than the one that its save was given. syncTest shows where.",
  desync:
    "This machine's world came to differ from the match's as it caught up. The game is not deterministic, or is another version.",
};

/** A returning player or a spectator cannot get into the match. */
export class JoinError extends Error {
  override readonly name = 'JoinError';

  constructor(
    readonly reason: JoinFailure,
    options?: { readonly cause?: unknown },
  ) {
    super(MESSAGES[reason], options);
  }
}
