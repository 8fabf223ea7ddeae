import { actionState, bind, GameClock, playback, threshold, ticks } from 'marblepad';
import { filter, of } from 'rxjs';
import { loadPlay, playMap } from '../../../scripts/checks/play-files.js';
import { BUTTONS } from './game.js';

/** The peers are handed their 8 bytes ready made. Packing a state is part of our time. */
function inputOf(state) {
  const [move, look] = [state.vector('move'), state.vector('look')];
  const levels = [move.x, move.y, look.x, look.y, state.value('triggerL'), state.value('triggerR')];
  const buttons = BUTTONS.reduce((bits, name) => 2 * bits + state.pressed(name), 0);
  const numbers = [buttons, 0, ...levels.map((level) => Math.round(level * 127) & 255)];
  return { state, numbers, bytes: Uint8Array.from(numbers) };
}

function inputsOf(recording, pad) {
  const [clock, inputs] = [new GameClock(), []];
  of(recording)
    .pipe(
      playback(clock),
      filter(({ device }) => device === pad),
      bind(playMap),
      threshold(),
      actionState(ticks(60, clock)),
    )
    .subscribe((state) => inputs.push(inputOf(state)));
  clock.advanceTo(recording.duration);
  return inputs;
}

/** Each pad's input in each tick of a file of recorded play. */
export function padInputsOf(path) {
  const recording = loadPlay(path);
  const pads = new Set(recording.events.map(({ event }) => event.device));
  return [...pads].map((pad) => inputsOf(recording, pad));
}
