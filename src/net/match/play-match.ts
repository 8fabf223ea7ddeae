import { isObservable, type OperatorFunction } from 'rxjs';
import { check } from '../../core/support/check.js';
import { checkGame } from '../../game/runner.js';
import { followValue, staged, type Stage } from '../../streams/stage.js';
import { currentTick } from '../../time/current-tick.js';
import type { GameClock } from '../../time/game-clock.js';
import type { LocalInput } from '../frames/local-input.js';
import { Rules } from '../rules.js';
import { checkTicks, settingsOf, type Settings } from '../settings.js';
import type { MatchGame, MatchState, RollbackOptions } from '../types.js';
import { messagesOf } from '../wire/linger.js';
import { Match } from './match.js';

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
      const match = new Match(new Rules(game, settings.fps, terms), settings);
      let isWorking = false;
      const guarded = <T>(work: () => T): T => {
        isWorking = true;
        const result = work();
        isWorking = false;
        return result;
      };
      stage.out.add(() => match.leave(isWorking));
      guarded(() => match.open());
      extend?.(match, stage);
      followValue(stage, delay, (ticks) => {
        checkTicks('rollback: delay', ticks, 300);
        match.delay = ticks;
      });
      for (const peer of match.peers)
        stage.listen(
          messagesOf(peer.link),
          (bytes) => guarded(() => match.receive(peer, bytes)),
          () => match.disconnect(peer, 'closed'),
        );
      stage.listen(source, (state) => {
        statesFps = currentTick.beat?.fps;
        stage.out.next(guarded(() => match.advance(state)));
        if (match.isFinished) stage.out.complete();
      });
    });
}
