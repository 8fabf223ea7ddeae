import { of } from 'rxjs';
import { playback } from '../../../operators/playback.js';
import type { StreamedRecording, TimedEvent } from '../../core/events/recording.js';
import { GameClock } from '../../time/game-clock.js';
import { isDetail, isTrigger, type PageEvent } from '../page-events.js';

export interface Entry {
  readonly time: number;
  /** The trigger, and its details. */
  readonly events: PageEvent[];
  readonly notes: PageEvent[];
}

/** Plays a tape one entry ahead of the page, since an entry's notes must be known before its task runs. */
export class TapeReader {
  /** The notes of what the scripts in the HTML read and asked for. */
  readonly firstNotes: PageEvent[];
  private readonly clock = new GameClock();
  private readonly played: TimedEvent<PageEvent>[] = [];
  private taken = 0;

  constructor(recording: StreamedRecording<PageEvent>) {
    of(recording)
      .pipe(playback(this.clock))
      .subscribe((event) => this.played.push({ time: this.clock.now(), event }));
    this.firstNotes = this.takeWhile((event) => !isTrigger(event));
  }

  /** The trigger of the entry that `take` will give. */
  get coming(): TimedEvent<PageEvent> | undefined {
    if (this.taken === this.played.length) this.taken = this.played.length = 0;
    while (this.played.length === 0 && this.clock.actions.length > 0) this.clock.runNextTimer();
    return this.played[this.taken];
  }

  take(): Entry {
    const { time, event } = this.coming!;
    this.taken++;
    const events = [event, ...this.takeWhile(isDetail)];
    return { time, events, notes: this.takeWhile((note) => !isTrigger(note)) };
  }

  private takeWhile(belongs: (event: PageEvent) => boolean): PageEvent[] {
    const events: PageEvent[] = [];
    while (this.coming && belongs(this.coming.event)) events.push(this.played[this.taken++].event);
    return events;
  }
}
