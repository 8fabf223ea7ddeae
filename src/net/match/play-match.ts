import { isObservable, type OperatorFunction } from 'rxjs';
import { check } from '../../core/support/check.js';
import { checkGame } from '../../game/runner.js';
import { followValue, staged, type Stage } from '../../streams/stage.js';
import { currentTick } from '../../time/current-tick.js';
import type { GameClock } from '../../time/game-clock.js';
import { claimLinks } from '../claim-links.js';
import type { LocalInput } from '../frames/local-input.js';
import { JoinError } from '../join-error.js';
import { Rules } from '../rules.js';
import { checkTicks, settingsOf, type Settings } from '../settings.js';
import { checkUnused } from '../tape/match-recorder.js';
import type { MatchGame, MatchState, RollbackOptions } from '../types.js';
import { HandshakeError } from '../wire/handshake.js';
import { messagesOf } from '../wire/link-io.js';
import { dispatch } from './dispatch.js';
import { Match } from './match.js';
import { Outputs } from './outputs.js';

/** Game time counts in `fps`. This throws if its default is not the rate of the states, or else of the clock. */
function checkedDefaultFps({ fps, scheduler }: Settings, statesFps: number | undefined): number {
  const { beats = [] } = scheduler as Partial<GameClock>;
  const rates = statesFps ? [statesFps] : [...new Set(Array.from(beats, (beat) => beat.fps))];
  const rule = `${rates.join(' or ')}, the rate at which the states come`;
  check(rates.length === 0 || rates.includes(fps), 'rollback: fps', rule, `${fps} by default`);
  return fps;
}

/** Ties a `Match` to a subscription. `extend` may give it an extension, before it has had any message. */
export function playMatch<World, Effect>(
  game: MatchGame<World, string, Effect>,
  options: RollbackOptions,
  extend?: (match: Match<World, Effect>, stage: Stage<unknown>) => void,
): OperatorFunction<LocalInput<string>, MatchState<World, Effect>> {
  const settings = settingsOf(options);
  const { delay = 2 } = options;
  checkGame('rollback', game, ...(settings.window > 0 ? ['clone'] : []));
  if (!isObservable(delay)) checkTicks('rollback: delay', delay, 300);
  return (source) =>
    staged((stage) => {
      let statesFps: number | undefined;
      const terms = {
        fps: () => options.fps ?? checkedDefaultFps(settings, statesFps),
        rollsBack: settings.window > 0,
      };
      checkUnused('rollback', settings.tape);
      const match = new Match(new Rules(game, settings.fps, terms), settings);
      const outputs = new Outputs(match);
      const links = match.peers.map(({ link }) => link);
      const checkLinks = claimLinks('rollback', links, stage.out);
      /** Also set while the match works, since a world in mid-step is as unfit for a checksum. */
      let hasCrashed = false;
      const guarded = <T>(work: () => T): T => {
        try {
          hasCrashed = true;
          const result = work();
          hasCrashed = false;
          return result;
        } catch (error) {
          hasCrashed = !(error instanceof JoinError || error instanceof HandshakeError);
          throw error;
        }
      };
      stage.out.add(() => match.leave(hasCrashed));
      guarded(() => match.open());
      extend?.(match, stage);
      followValue(stage, delay, (ticks) => {
        checkTicks('rollback: delay', ticks, 300);
        match.delay = ticks;
      });
      for (const peer of match.peers)
        stage.listen(
          messagesOf(peer.link),
          (bytes) => guarded(() => dispatch(match, peer, bytes)),
          () => match.disconnect(peer, 'closed'),
        );
      stage.listen(source, (state) => {
        statesFps = currentTick.beat?.fps;
        checkLinks();
        // `rejoinWithin` and a spectator's pace count in it too.
        if (extend && statesFps && match.stateNumber < 0) terms.fps();
        stage.out.next(outputs.after(guarded(() => match.advance(state))));
        if (match.isFinished) stage.out.complete();
      });
    });
}
