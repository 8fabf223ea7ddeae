import type { Observable, SchedulerLike } from 'rxjs';
import { check } from '../core/support/check.js';
import { checkGame } from '../game/runner.js';
import { checkScheduler } from '../streams/argument-checks.js';
import { staged } from '../streams/stage.js';
import { ticks } from '../time/ticks.js';
import { claimLinks } from './claim-links.js';
import { Spectator } from './feed/spectator.js';
import { codecOf, type FrameCodec } from './frames/frame-codec.js';
import { checkSaving } from './saved-world.js';
import { catchUpTicksOf, isLink, timeoutsOf } from './settings.js';
import { checkUnused } from './tape/match-recorder.js';
import type { Link, MatchGame, MatchState, RollbackOptions } from './types.js';
import { messagesOf } from './wire/link-io.js';

export interface SpectateOptions<A extends string = string> extends Pick<
  RollbackOptions<A>,
  'interruptAfter' | 'dropAfter' | 'catchUpTicks' | 'tape'
> {
  readonly codec: FrameCodec<A>;
  /** To a player's machine, which has the other end among its `spectators`. */
  readonly link: Link;
  readonly scheduler: SchedulerLike;
  /** Ms until it fails for want of an answer. Default: it waits. */
  readonly connectWithin?: number;
}

/**
 * Watches a match from any point on. Once the match has started it catches up, and then gives an output
 * at every tick, of confirmed input only. It completes when the game is over, or with a `'dropped'` if
 * the machine that it watches through has gone. It fails with a `HandshakeError` or a `JoinError`.
 */
export function spectate<World, A extends string, Effect = never, Hello = unknown>(
  game: MatchGame<World, NoInfer<A>, Effect, Hello>,
  options: SpectateOptions<A>,
): Observable<MatchState<World, Effect>> {
  const { link, scheduler, tape } = options;
  const codec = codecOf('spectate', options.codec);
  checkGame('spectate', game);
  checkSaving('spectate', game);
  check(isLink(link), 'spectate: link', 'a link', link);
  checkScheduler('spectate', scheduler);
  const catchUpTicks = catchUpTicksOf('spectate', options);
  const timeouts = timeoutsOf('spectate', options);
  const settings = { codec, link, scheduler, tape, catchUpTicks, ...timeouts };
  return staged((stage) => {
    checkUnused('spectate', tape);
    const spectator = new Spectator(game, settings);
    const checkLink = claimLinks('spectate', [link], stage.out);
    const beatAt = (fps: number): void => {
      const beat = stage.follow(ticks(fps, scheduler), () => {
        checkLink();
        const output = spectator.advance();
        if (output) stage.out.next(output);
        if (spectator.isFinished) return stage.out.complete();
        if (spectator.fps === fps) return;
        beat.unsubscribe();
        beatAt(spectator.fps);
      });
    };
    stage.out.add(() => spectator.leave());
    stage.listen(
      messagesOf(link),
      (message) => spectator.receive(message),
      () => (spectator.isLinkClosed = true),
    );
    beatAt(spectator.fps);
  });
}
