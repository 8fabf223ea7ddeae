// What counts as the same fault, while a recording shrinks or a search goes on.

import { printable, quote } from '../src/core/support/result.js';

/** Enough to tell the callers of a shared `assert` apart. */
const FRAMES_COMPARED = 3;
/** What lies below these differs between a search and a replay. */
const CALLS_THE_GAME = /[/\\](src[/\\]game[/\\]runner|marbles[/\\]callbacks)\./;

/** The frames of the stack, down to where marblepad called the game. */
function placesOf(error: unknown): string[] {
  // The stack runs out at a different place each time.
  if (!(error instanceof Error) || /call stack size/.test(error.message)) return [];
  const places = error.stack?.match(/(?<=^\s+at (?:.*\()?|@)[^\s(][^(\n]*:\d+:\d+(?=\)?$)/gm) ?? [];
  const ours = places.findIndex((place) => CALLS_THE_GAME.test(place));
  return ours < 0 ? places : places.slice(0, ours);
}

/** With N for each number, since a position or a count changes as the recording shrinks. */
export function faultText(error: unknown): string {
  const text = error instanceof Error ? `${error.name}: ${error.message}` : quote(error);
  return text.replace(/-?\d+(\.\d+)?(e[-+]?\d+)?/g, 'N');
}

/** Equal for one fault. It has the place too, since two faults often share a message such as "undefined (reading 'x')". */
export const faultKey = (error: unknown): string =>
  `${faultText(error)} ${placesOf(error).slice(0, FRAMES_COMPARED).join()}`;

/** The line of a message that says where the game's own code threw, if that is known. */
export function thrownAt(error: unknown): string[] {
  const place = placesOf(error).find((each) => !/node_modules|^node:/.test(each));
  return place ? [`Thrown at ${printable(place.replace(/^file:\/\//, ''))}`] : [];
}
