import type { MatchState } from '../../net/types.js';

export type MatchFigures = Omit<
  MatchState<unknown>,
  'world' | 'events' | 'effects' | 'phase' | 'progress'
>;

/** The labels and text of the rows for the local machine and for each peer. */
export const matchRows = (match: MatchFigures): Map<string, string> =>
  new Map([
    [
      `tick ${match.isStalled ? '(stalled)' : ''}`,
      `${match.tick}, ${match.tick - match.confirmedTick} guessed`,
    ],
    ['rollback', `${match.rollbackDepth} ticks`],
    ...match.peers.map(({ seats, status, ping, loss, lead, ignored }): [string, string] => [
      `seat ${seats.join(', ')}`,
      `${status}, ping ${ping} ms, loss ${Math.round(100 * loss)}%, lead ${lead.toFixed(1)}, ${ignored} ignored`,
    ]),
  ]);
