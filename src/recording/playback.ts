import type { Subscription } from 'rxjs';
import type { RawInput } from '../core/events/events.js';
import { Cursor, type StreamedRecording, type TimedEvent } from '../core/events/recording.js';
import { check } from '../core/support/check.js';
import type { Stage } from '../streams/stage.js';
import { eventOfCommand } from '../tape/commands.js';
import { Playhead } from '../time/playhead.js';
import type { Engine } from '../engine/engine.js';

export interface PlaybackListener {
  /** The recording is over, or cannot go on. */
  stop(): void;
  fail(error: unknown): void;
}

/** One playback of a controller: feeds a recording to an engine of its own. */
export class Playback {
  private readonly playhead: Playhead<RawInput>;
  /** How far the clock has been moved past real time, to meet a recorded tick. */
  private lead = 0;
  /** Runs ahead of the playhead, to find the recorded ticks. */
  private ahead: Cursor<TimedEvent<RawInput>> | undefined;

  /** `lifetime` is ended with the playback. */
  constructor(
    readonly engine: Engine,
    private readonly recording: StreamedRecording<RawInput>,
    stage: Stage<unknown>,
    readonly lifetime: Subscription,
    listener: PlaybackListener,
  ) {
    const stop = (): void => {
      if (!lifetime.closed) listener.stop();
    };
    const giveUp = (error: unknown): void => {
      listener.fail(error);
      stop();
    };
    const feed = (event: RawInput): void => {
      try {
        check(!!event.control, 'play: each event', 'raw input', 'an action');
        if (!lifetime.closed) engine.replay(event);
      } catch (error) {
        giveUp(error);
      }
    };
    this.playhead = new Playhead(recording, engine.setup.scheduler, {
      next: (event): void => stage.run(feed, event),
      end: (): void => stage.run(() => engine.endInput(stop), undefined),
      error: (error): void => stage.run(giveUp, error),
    });
    lifetime.add(this.playhead);
    lifetime.add(() => engine.dispose());
  }

  start(): void {
    this.playhead.play();
  }

  /**
   * With a variable step, where a display frame of `ms` takes the clock. A recorded tick that is
   * nearly due is met, so that at the recorded rate each frame has exactly one.
   */
  timeAfter(ms: number, now: number): number {
    const ahead = (this.ahead ??= new Cursor(this.recording.events));
    const realTime = now - this.lead + ms;
    const { id } = eventOfCommand({ type: 'tick' });
    let time = Math.max(Math.round(realTime), now + 1);
    while (ahead.coming) {
      const due = this.engine.startedAt + ahead.coming.time;
      if (!(due <= realTime + ms / 2)) break;
      if (ahead.take().event.id === id) time = Math.max(time, due);
    }
    this.lead = time - realTime;
    return time;
  }
}
