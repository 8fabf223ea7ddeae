import { isObservable, type OperatorFunction } from 'rxjs';
import { check } from '../core/support/check.js';
import type { LocalInput } from './frames/local-input.js';
import { playMatch } from './match/play-match.js';
import { Visitors } from './rejoin/visitors.js';
import { checkSaving } from './saved-world.js';
import { catchUpTicksOf } from './settings.js';
import type {
  MatchGame,
  MatchState,
  PlainRollbackOptions,
  RollbackOptions,
  WithHello,
} from './types.js';

/**
 * Plays a game with other machines. Each incoming state is one chance to run a tick, and gives one
 * output. Others' input is guessed until it comes, and the ticks since a wrong guess are run again.
 * It completes once every machine has seen the game's `isOver`. Unsubscribe to leave.
 * It fails with a `HandshakeError` if a machine would play another match, and with a `JoinError` if it cannot get
 * back into one. Unless `window` is 0, it refuses a `deterministic` game that leaves a callback timer pending.
 *
 * ```text
 * state$          -s-s-s-s-s-s-
 * their input     -------1-2-3-
 * tick            -1-2-2-3-4-5-    window: 2
 * confirmedTick   -0-0-0-1-2-3-
 * ```
 */
export function rollback<World, A extends string, Effect = never, Hello = unknown>(
  game: MatchGame<World, NoInfer<A>, Effect, Hello>,
  options: RollbackOptions<A> & { readonly hello?: undefined },
): OperatorFunction<LocalInput<A>, MatchState<World, Effect>>;
/** With a `hello` there is no world until everyone's has arrived. */
export function rollback<World, A extends string, Effect = never, Hello = unknown>(
  game: MatchGame<World, NoInfer<A>, Effect, Hello>,
  options: RollbackOptions<A> & WithHello<NoInfer<Hello>>,
): OperatorFunction<LocalInput<A>, MatchState<World | undefined, Effect>>;
export function rollback<World, Effect>(
  game: MatchGame<World, string, Effect>,
  options: RollbackOptions,
): OperatorFunction<LocalInput<string>, MatchState<World, Effect>> {
  const { spectators, rejoinWithin = 0, secret = '' } = options;
  const areLinks = spectators === undefined || isObservable(spectators);
  check(areLinks, 'rollback: spectators', 'a stream of links', spectators);
  const isDuration = typeof rejoinWithin === 'number' && rejoinWithin >= 0;
  check(isDuration, 'rollback: rejoinWithin', 'ms, from 0', rejoinWithin);
  check(typeof secret === 'string', 'rollback: secret', 'text', typeof secret);
  const catchUpTicks = catchUpTicksOf('rollback', options);
  if (!spectators && !rejoinWithin) return playMatch(game, options);
  checkSaving('rollback', game);
  return playMatch(game, options, (match, stage) => {
    const visitors = new Visitors(match, catchUpTicks);
    match.extension = visitors;
    if (spectators) visitors.serve(spectators, stage);
  });
}

/** `rollback` without `spectators` and `rejoinWithin`, and so without their code. The two can play each other. */
export function plainRollback<World, A extends string, Effect = never, Hello = unknown>(
  game: MatchGame<World, NoInfer<A>, Effect, Hello>,
  options: PlainRollbackOptions<A> & { readonly hello?: undefined },
): OperatorFunction<LocalInput<A>, MatchState<World, Effect>>;
/** With a `hello` there is no world until everyone's has arrived. */
export function plainRollback<World, A extends string, Effect = never, Hello = unknown>(
  game: MatchGame<World, NoInfer<A>, Effect, Hello>,
  options: PlainRollbackOptions<A> & WithHello<NoInfer<Hello>>,
): OperatorFunction<LocalInput<A>, MatchState<World | undefined, Effect>>;
export function plainRollback<World, Effect>(
  game: MatchGame<World, string, Effect>,
  options: RollbackOptions,
): OperatorFunction<LocalInput<string>, MatchState<World, Effect>> {
  for (const name of ['spectators', 'rejoinWithin'] as const)
    check(!options[name], `plainRollback: ${name}`, 'left out, since it needs rollback', 'given');
  return playMatch(game, options);
}
