import type { RawInput } from '../../core/events/events.js';
import type { Recording } from '../../core/events/recording.js';
import { Playhead } from '../../time/playhead.js';
import type { Engine } from '../pipeline/engine.js';

export interface PlayingListener {
  /** The recording is over, or cannot go on. */
  stop(): void;
  fail(error: unknown): void;
}

/** One playback of a controller: feeds a recording to an engine of its own. */
export class Playing {
  hasInputEnded = false;
  private isDisposed = false;
  private readonly playhead: Playhead<RawInput>;

  constructor(
    readonly engine: Engine,
    private readonly recording: Recording<RawInput>,
    private readonly onEnd: () => void,
    listener: PlayingListener,
  ) {
    const { stage, scheduler } = engine;
    const giveUp = (error: unknown): void => {
      listener.fail(error);
      if (!this.isDisposed) listener.stop();
    };
    const feed = (event: RawInput): void => {
      try {
        if (!this.isDisposed) engine.input(event);
      } catch (error) {
        giveUp(error);
      }
    };
    const finish = (): void => {
      this.hasInputEnded = true;
      if (!this.isDisposed && !engine.awaitsTick) listener.stop();
    };
    this.playhead = new Playhead(recording, scheduler, {
      next: (event): void => stage.run(feed, event),
      end: (): void => stage.run(finish, undefined),
      error: (error): void => stage.run(giveUp, error),
    });
  }

  start(): void {
    this.playhead.play();
  }

  /** When it next comes to this command, or else to its end. */
  timeOf({ id }: RawInput): number {
    const { events, duration } = this.recording;
    let { index } = this.playhead;
    while (index < events.length && events[index].event.id !== id) index++;
    return this.engine.startedAt + (events.at(index)?.time ?? duration);
  }

  dispose(): void {
    this.isDisposed = true;
    this.playhead.unsubscribe();
    this.engine.dispose();
    this.onEnd();
  }
}
