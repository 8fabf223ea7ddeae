import { Observable, type SchedulerLike } from 'rxjs';
import { checkFps, timeOfTick } from '../core/frames/tick-time.js';
import { checkScheduler } from '../streams/argument-checks.js';
import { Alarm } from './alarm.js';
import { currentTick } from './current-tick.js';
import type { GameClock } from './game-clock.js';

/**
 * Emits 1, 2, 3… at a fixed rate. Tick n comes `Math.round(n * 1000 / fps)` ms after subscription,
 * so the rate never drifts.
 *
 * ```text
 * ticks(250)   ----1---2---3---4-
 * ```
 */
export function ticks(fps: number, scheduler: SchedulerLike): Observable<number> {
  checkFps('ticks', fps);
  checkScheduler('ticks', scheduler);
  return new Observable<number>((subscriber) => {
    const start = scheduler.now();
    const beat = { fps, start, count: 0 };
    const setAlarm = (): void =>
      alarm.set(Math.max(start + timeOfTick(beat.count + 1, fps) - scheduler.now(), 0));
    const alarm = new Alarm(scheduler, () => {
      const outer = currentTick.beat;
      currentTick.beat = beat;
      subscriber.next(++beat.count);
      currentTick.beat = outer;
      setAlarm();
    });
    const { beats } = scheduler as Partial<GameClock>;
    beats?.add(beat);
    subscriber.add(() => beats?.delete(beat));
    subscriber.add(alarm);
    setAlarm();
  });
}
