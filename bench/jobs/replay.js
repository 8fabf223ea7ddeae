// One operation is an event of a recording that goes through `bind` and `threshold`.
import { bind, GameClock, playback, threshold } from 'marblepad';
import { of, Subject, VirtualTimeScheduler } from 'rxjs';
import { mapOf } from '../contenders/marblepad-map.js';
import { heapAfterCollection } from '../harness/heap.js';
import { makeActions, scriptedRecording } from '../workload.js';

export function setUp({ mode, length }) {
  const map = mapOf(makeActions());
  const recording = scriptedRecording(length);
  let count = 0;
  const connect = (raw$) => raw$.pipe(bind(map), threshold()).subscribe(() => count++);

  function loop() {
    const raw$ = new Subject();
    connect(raw$);
    for (const { event } of recording.events) raw$.next(event);
  }

  function play() {
    const scheduler = mode === 'clock' ? new GameClock() : new VirtualTimeScheduler();
    const subscription = connect(of(recording).pipe(playback(scheduler)));
    scheduler.flush();
    return { scheduler, subscription };
  }

  function kept() {
    const before = heapAfterCollection();
    globalThis.stillHeld = play();
    return heapAfterCollection() - before;
  }

  if (mode === 'kept') return kept;
  return (operations) => {
    count = 0;
    while (count < operations) (mode === 'loop' ? loop : play)();
    return count;
  };
}
