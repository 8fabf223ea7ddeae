import type { MatchState, PeerStats } from '../types.js';
import type { Advance, Match } from './match.js';

const STATS_EVERY = 15;

/** Makes what `rollback` gives for each state, and hands over the events and effects since the last. */
export class Outputs<World, Effect> {
  private count = 0;
  private stats: readonly PeerStats[] = [];

  constructor(private readonly match: Match<World, Effect>) {}

  after({ isStalled, rollbackDepth }: Advance): MatchState<World, Effect> {
    const { peers, roster, prediction, ending, extension, hellos } = this.match;
    const { world, tick, confirmedTick, effects } = prediction;
    const progress = ending ? undefined : extension?.progress;
    const isStale = (
      { ignored, status }: Pick<PeerStats, 'ignored' | 'status'>,
      at: number,
    ): boolean => ignored !== this.stats[at].ignored || status !== this.stats[at].status;
    if (this.count++ % STATS_EVERY === 0 || peers.some(isStale))
      this.stats = peers.map((peer) => peer.stats);
    let phase: MatchState<World>['phase'] = 'playing';
    if (ending) phase = 'over';
    else if (progress !== undefined) phase = 'catching-up';
    else if (!hellos || roster.isWaiting) phase = 'waiting';
    return {
      world,
      phase,
      progress: progress ?? 1,
      tick,
      confirmedTick,
      isStalled,
      rollbackDepth,
      events: roster.events.splice(0),
      effects: effects.events.splice(0),
      peers: this.stats,
    };
  }
}
