// One operation replays a tape with four events a second, from its set-up to its last tick.
import { actionState, bind, controllerPipeline, createController } from 'marblepad';
import { GameClock, playback, threshold, ticks } from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { of, Subject } from 'rxjs';
import { mapOf } from '../contenders/marblepad-map.js';
import { makeActions, scriptedRecording } from '../workload.js';

const EVENT_GAP = 250;

/** The same input as a controller records it, with the commands that define its states. */
function recordedBy(pipeline, { events, duration }) {
  const [raw$, clock] = [new Subject(), new GameClock()];
  const controller = createController(pipeline, { clock, devices: () => raw$ });
  const tape = controller.record();
  for (const { time, event } of events) {
    clock.advanceTo(time);
    raw$.next(event);
  }
  clock.advanceTo(duration);
  controller.dispose();
  return tape.recording();
}

function onClock(recording, { input, start, step }) {
  const clock = new GameClock();
  const world = start();
  input(of(recording).pipe(playback(clock)), clock).subscribe((state) => step(world, state));
  clock.flush();
  return world;
}

export function setUp({ seconds, isPipe, isTest }) {
  const map = mapOf(makeActions());
  const played = scriptedRecording((seconds * 1000) / EVENT_GAP, EVENT_GAP);
  const input = isPipe
    ? (raw$, clock) => raw$.pipe(bind(map), threshold(), actionState(ticks(60, clock)))
    : controllerPipeline(map);
  const game = {
    input,
    start: () => ({ ticks: 0, events: 0 }),
    step(world, state) {
      world.ticks++;
      world.events += state.events.length;
    },
  };
  const recording = isTest && !isPipe ? recordedBy(input, played) : played;
  return (operations) => {
    let right = 0;
    for (let left = operations; left > 0; left--) {
      const world = isTest ? runReplay(recording, game).state : onClock(recording, game);
      if (world.ticks === 60 * seconds && world.events === played.events.length) right++;
    }
    return right;
  };
}
