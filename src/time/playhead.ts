import type { SchedulerLike } from 'rxjs';
import type { CancelReason } from '../core/events/events.js';
import { Holdings } from '../core/events/holdings.js';
import { eventsAsPlayed } from '../core/events/old-rules.js';
import { Cursor, type StreamedRecording, type TimedEvent } from '../core/events/recording.js';
import type { Alarm } from './alarm.js';
import { inputAlarm } from './input-alarm.js';

export interface PlayheadListener<T> {
  next(event: T): void;
  end(): void;
  /** The recording's times are out of order, NaN or infinite. */
  error(error: Error): void;
}

/** Plays one recording from the moment it is made, with one scheduled action at a time. */
export class Playhead<T> {
  readonly events: Cursor<TimedEvent<T>>;
  private time = 0;
  private isStopped = false;
  isHeld = false;
  private readonly start: number;
  private readonly alarm: Alarm;

  constructor(
    private readonly recording: Pick<StreamedRecording<T>, 'events' | 'duration' | 'rules'>,
    private readonly scheduler: SchedulerLike,
    private readonly listener: PlayheadListener<T>,
  ) {
    this.start = scheduler.now();
    this.events = new Cursor(eventsAsPlayed(recording));
    this.alarm = inputAlarm(scheduler, () =>
      this.events.coming ? this.playEvents() : listener.end(),
    );
  }

  play(): void {
    const { coming, index } = this.events;
    const time = coming ? coming.time : Math.max(this.recording.duration, this.time);
    if (time >= this.time && time < Infinity) {
      this.time = time;
      this.alarm.set(Math.max(this.start + time - this.scheduler.now(), 0));
    } else {
      const place = coming ? `events[${index}].time` : 'duration';
      const rule = `it must be a finite number, at least ${this.time}`;
      this.listener.error(new RangeError(`The recording's ${place} is ${time}, but ${rule}.`));
    }
  }

  /** Called by the listener: stops after the current event, even in the middle of an instant. */
  hold(): void {
    this.isHeld = true;
  }

  /** Continues after a `hold`, before any timer can get between the events of one instant. */
  carryOn(): void {
    if (!this.isHeld) return;
    this.isHeld = false;
    this.playEvents();
  }

  /** Stops, and returns the events that cancel what is held. Rescanning here keeps playback cheap. */
  stop(reason: CancelReason): T[] {
    this.unsubscribe();
    const holdings = new Holdings<T>();
    for (const past = new Cursor(this.recording.events); past.index < this.events.index;)
      holdings.track(past.take().event);
    return holdings.cancellations(reason);
  }

  unsubscribe(): void {
    this.isStopped = true;
    this.alarm.unsubscribe();
  }

  private playEvents(): void {
    const { events } = this;
    while (!this.isStopped && events.coming?.time === this.time) {
      if (this.isHeld) return;
      this.listener.next(events.take().event);
    }
    this.isHeld = false;
    if (!this.isStopped) this.play();
  }
}
