// Plays the game twice from a recording, on virtual time. Usage: npm start [-- FILE]
import { decodeRecording, orThrow, playback } from 'marblepad';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { inspect, isDeepStrictEqual } from 'node:util';
import { of, VirtualTimeScheduler } from 'rxjs';
import { fromActions, input, start, step } from './game.js';

const LONGEST_HOURS = 100;
const MOST_LINES = 40;

function play(recording) {
  const scheduler = new VirtualTimeScheduler();
  const framesOf = recording.events[0]?.event.phase ? fromActions : input;
  const world = start(recording.startup);
  const timeline = [];
  let tick = 0;
  framesOf(of(recording).pipe(playback(scheduler)), scheduler).subscribe((state) => {
    tick++;
    for (const event of state.events) timeline.push({ tick, ...event });
    step(world, state);
  });
  scheduler.flush();
  return { timeline, world };
}

function load(path) {
  try {
    const recording = orThrow(decodeRecording(readFileSync(path)));
    if (recording.duration <= LONGEST_HOURS * 3_600_000) return recording;
    throw new Error(`It lasts over ${LONGEST_HOURS} hours, the most that this example plays.`);
  } catch (error) {
    console.error(`${path}: ${error.message}`);
    process.exit(2);
  }
}

const [given] = process.argv.slice(2);
// npm runs scripts in the project's folder, wherever the command was typed.
const path = given
  ? resolve(process.env.INIT_CWD ?? '.', given)
  : resolve(import.meta.dirname, 'scripted-play.jsonl');
const recording = load(path);
const [first, second] = [play(recording), play(recording)];

for (const { tick, action, phase, value, cancelled } of first.timeline.slice(0, MOST_LINES)) {
  const ending = cancelled ? ` (cancelled: ${cancelled})` : '';
  const columns = [`tick ${String(tick).padStart(5)}`, inspect(action).padEnd(9), phase.padEnd(7)];
  console.log(`${columns.join('  ')}  ${value}${ending}`);
}
if (first.timeline.length > MOST_LINES)
  console.log(`and ${first.timeline.length - MOST_LINES} more`);
if (recording.incomplete) console.log('The file was cut short, and this is its good part.');
console.log('Final state:', JSON.stringify(first.world));

const agree = isDeepStrictEqual(first, second);
console.log(agree ? 'The two runs agree.' : 'The two runs DIFFER.');
process.exitCode = agree ? 0 : 1;
