import { catchError, EMPTY, isObservable, type OperatorFunction } from 'rxjs';
import { checkFps } from '../core/frames/tick-time.js';
import { check, checkCount } from '../core/support/check.js';
import type { Game } from '../game/game.js';
import { checkGame } from '../game/runner.js';
import { followValue, staged } from '../streams/stage.js';
import { currentTick } from '../time/current-tick.js';
import type { GameClock } from '../time/game-clock.js';
import { codecOf } from './frames/frame-codec.js';
import type { MatchInputs } from './frames/match-inputs.js';
import { Match, type Settings } from './match/match.js';
import type { Link, LocalInput, MatchState, RollbackOptions } from './types.js';

const MAX_MACHINES = 4;
const MAX_SEATS = 16;

function checkTicks(place: string, ticks: number, max: number): void {
  const isValid = Number.isInteger(ticks) && ticks >= 0 && ticks <= max;
  check(isValid, place, `whole ticks from 0 to ${max}`, ticks);
}

function settingsOf<A extends string>(options: RollbackOptions<A>): Settings {
  const { seats, scheduler, tape, window = 8, fps = 60, checksumEvery = 60 } = options;
  const { interruptAfter = 750, dropAfter = 5000, connectWithin = 10_000 } = options;
  const timeouts = { interruptAfter, dropAfter, connectWithin };
  const isSeat = (seat: 'local' | Link): boolean =>
    seat === 'local' || (!!seat?.message$ && !!seat.send);
  const areSeats = Array.isArray(seats) && seats.includes('local') && seats.every(isSeat);
  check(areSeats, 'rollback: seats', "a list of links and at least one 'local'", seats);
  const fits = new Set(seats).size <= MAX_MACHINES && seats.length <= MAX_SEATS;
  check(fits, 'rollback: seats', `at most ${MAX_SEATS}, on ${MAX_MACHINES} machines`, seats.length);
  check(!!scheduler?.now, 'rollback: scheduler', "the game's clock", scheduler);
  checkTicks('rollback: window', window, 600);
  checkCount('rollback: checksumEvery', checksumEvery, 0);
  checkFps('rollback', fps);
  for (const [name, ms] of Object.entries(timeouts))
    check(ms > 0, `rollback: ${name}`, 'above 0', ms);
  const { startup: bytes = new Uint8Array() } = options;
  check(
    ArrayBuffer.isView(bytes),
    'rollback: startup',
    'bytes, as from encodeStartup',
    typeof bytes,
  );
  // Node's Buffer would give other text in the handshake.
  const startup = new Uint8Array(bytes);
  const codec = codecOf('rollback', options.codec);
  return { codec, seats, scheduler, tape, startup, window, fps, checksumEvery, ...timeouts };
}

/** Game time counts in `fps`. This throws if its default is not the rate of the states, or else of the clock. */
function checkedDefaultFps({ fps, scheduler }: Settings, statesFps: number | undefined): number {
  const { beats = [] } = scheduler as Partial<GameClock>;
  const rates = statesFps ? [statesFps] : [...new Set(Array.from(beats, (beat) => beat.fps))];
  const rule = `${rates.join(' or ')}, the rate at which the states come`;
  check(rates.length === 0 || rates.includes(fps), 'rollback: fps', rule, `${fps} by default`);
  return fps;
}

/**
 * Plays a game with other machines. Each incoming state is one chance to run a tick, and gives one
 * output. Others' input is guessed until it comes, and the ticks since a wrong guess are run again.
 * It fails with a `HandshakeError` if a machine would play another match. Unsubscribe to leave.
 * Unless `window` is 0, it refuses a `deterministic` game that leaves a callback timer pending.
 *
 * ```text
 * state$          -s-s-s-s-s-s-
 * their input     -------1-2-3-
 * tick            -1-2-2-3-4-5-    window: 2
 * confirmedTick   -0-0-0-1-2-3-
 * ```
 */
export function rollback<World, A extends string, Effect = never>(
  game: Game<World, MatchInputs<NoInfer<A>>, Effect>,
  options: RollbackOptions<A>,
): OperatorFunction<LocalInput<A>, MatchState<World, Effect>> {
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
      const match = new Match(game, terms, settings);
      let isWorking = false;
      const guarded = <T>(work: () => T): T => {
        isWorking = true;
        const result = work();
        isWorking = false;
        return result;
      };
      stage.out.add(() => match.leave(isWorking));
      followValue(stage, delay, (ticks) => {
        checkTicks('rollback: delay', ticks, 300);
        match.delay = ticks;
      });
      for (const peer of match.peers) {
        const message$ = peer.link.message$.pipe(catchError(() => EMPTY));
        stage.listen(
          message$,
          (bytes) => guarded(() => match.receive(peer, bytes)),
          () => match.disconnect(peer),
        );
      }
      stage.listen(source, (state) => {
        statesFps = currentTick.beat?.fps;
        stage.out.next(guarded(() => match.advance(state)));
      });
    });
}
