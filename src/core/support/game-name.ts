import { check } from './check.js';

/** Games on one origin, as on itch.io, share its storage. A name keeps theirs apart. */
export interface GameName {
  /** Needed to store anything in the browser. Keep it the same in every release of the game. */
  readonly game?: string;
  /** Copies, once, what was stored before the game had its name, and leaves the original. Default: false. */
  readonly adopt?: boolean;
}

/** Every default key and database name starts with this, so all games have the same ones. */
const DEFAULT_PREFIX = 'marblepad-';

/** The key, or database name, under which `game` keeps what it calls `key`. */
export function keyOfGame(place: string, game: string | undefined, key: string): string {
  if (game === undefined) return key;
  // With the prefix after a colon, one game's name could spell the start of another's key.
  const isName =
    typeof game === 'string' && game.trim() !== '' && !game.includes(`:${DEFAULT_PREFIX}`);
  const rule = `a name such as 'my-game', without ":${DEFAULT_PREFIX}" in it`;
  check(isName, `${place}: game`, rule, typeof game === 'string' ? `"${game}"` : game);
  return `${game}:${key}`;
}

/** Throws if every game on the origin would store under `key`. A key that the game chose is its own. */
export function checkNamed(place: string, game: string | undefined, key: string): void {
  if (game !== undefined || !key.startsWith(DEFAULT_PREFIX)) return;
  throw new RangeError(
    `${place} needs the game's name, since all games on one origin share its storage. ` +
      `Pass { game: 'my-game' } to ${place}, or once to createController or pipeHost, which names its store, its pads and new TapeLibrary(controller). ` +
      'Add adopt: true beside the name to copy what the game has stored without one.',
  );
}
