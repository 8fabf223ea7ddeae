import type { Observable, SchedulerLike } from 'rxjs';
import type { StreamedRecording } from '../src/core/events/recording.js';
import { checkScheduler } from '../src/streams/argument-checks.js';
import { staged } from '../src/streams/stage.js';
import { Playhead } from '../src/time/playhead.js';

export interface PlaybackOptions {
  /** Gets each recording's startup data, before its first event. */
  readonly onStartup?: (startup: Uint8Array) => void;
  /** Cancels what a recording still holds when it ends. Default: only if the stream goes on. */
  readonly cancelAtEnd?: boolean;
}

/**
 * Emits exactly what was recorded, after the timers of each instant, as live input arrives. A new
 * recording replaces the one playing, and cancels what that one held with `'playback'`. It
 * completes at the recording's `duration` once its source has.
 *
 * ```text
 * source     -R|           R: a at 2, b at 6, duration 9
 * playback   ---a---b--|
 * ```
 */
export function playback(
  scheduler: SchedulerLike,
  { onStartup, cancelAtEnd }: PlaybackOptions = {},
): <T>(source: Observable<StreamedRecording<T>>) => Observable<T> {
  checkScheduler('playback', scheduler);
  return <T>(source: Observable<StreamedRecording<T>>) =>
    staged<T>((stage) => {
      const { out } = stage;
      const emit = (event: T): void => out.next(event);
      let playhead: Playhead<T> | undefined;
      let isPlaying = false;
      let hasSourceEnded = false;

      const cancelHeld = (): void => {
        playhead?.stop('playback').forEach(emit);
        playhead = undefined;
      };
      const finish = (): void => {
        if (cancelAtEnd ?? !hasSourceEnded) cancelHeld();
        isPlaying = false;
        if (hasSourceEnded) out.complete();
      };

      out.add(() => playhead?.unsubscribe());
      stage.listen(
        source,
        (recording) => {
          cancelHeld();
          onStartup?.(recording.startup);
          if (out.closed) return;
          isPlaying = true;
          playhead = new Playhead(recording, scheduler, {
            next: (event): void => stage.run(emit, event),
            end: (): void => stage.run(finish, undefined),
            error: (error): void => out.error(error),
          });
          playhead.play();
        },
        () => {
          hasSourceEnded = true;
          if (!isPlaying) out.complete();
        },
      );
    });
}
