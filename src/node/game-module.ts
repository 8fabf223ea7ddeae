import { createJiti } from 'jiti';
import { statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import type { PrintTestOptions } from '../../marbles/print-test.js';
import type { AnyEvent } from '../core/events/events.js';
import { messageOf } from '../core/support/result.js';
import type { Simulation } from '../game/game.js';
import { loadGame } from '../game/load-game.js';

export type AnySimulation<Event = AnyEvent> = Simulation<Event, unknown, unknown>;
export type Exports = Readonly<Record<string, unknown>>;

/** A game's module, loaded. */
export interface GameModule<Event = AnyEvent> {
  readonly game: AnySimulation<Event>;
  /** How a printed test imports it. */
  readonly source: PrintTestOptions;
  readonly exports: Exports;
}

const hasInput = (value: unknown): boolean =>
  typeof (value as Partial<AnySimulation> | null | undefined)?.input === 'function';

/** How a test in the current folder imports the game. */
export function specifierOf(path: string): string {
  const from = relative('.', path)
    .replaceAll('\\', '/')
    .replace(/\.([cm]?)tsx?$/, '.$1js');
  return from.startsWith('../') ? from : `./${from}`;
}

/** Imports JavaScript or TypeScript, whatever the `type` of its package. */
export async function importModule(path: string): Promise<Exports> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile())
    throw new Error(
      `${path}: ${stats ? "this is a folder, and not the game's module" : 'no such file or directory'}`,
    );
  const options = { tsconfigPaths: true, jsx: true, fsCache: false, interopDefault: false };
  try {
    return await createJiti(resolve(path), options).import<Exports>(resolve(path));
  } catch (error) {
    const hint = /(document|window|navigator) is not defined/.test(messageOf(error))
      ? '. Keep the rules in a module that does not touch the page.'
      : '';
    throw new Error(`${path}: ${messageOf(error)}${hint}`, { cause: error });
  }
}

function findGame(path: string, module: Exports): [unknown, PrintTestOptions] {
  const names = Object.keys(module).filter((name) => hasInput(module[name]));
  // A module may export its `input` beside the game, for the live controller.
  if (hasInput(module) && (module.step || names.length === 0)) return [module, { exports: 'name' }];
  if (hasInput(module.default)) return [module.default, { exports: 'default' }];
  const exportName = names.length === 1 ? names[0] : names.find((name) => name === 'game');
  if (exportName) return [module[exportName], { exportName }];
  throw new Error(
    names.length > 1
      ? `${path}: it exports several games (${names.join(', ')}). Export one of them as the default.`
      : `${path}: export "input", "start" and "step", or an object of them.`,
  );
}

/** Finds the game among a module's exports, and awaits its `load`. */
export async function gameIn<Event = AnyEvent>(
  path: string,
  module: Exports,
): Promise<GameModule<Event>> {
  const [found, source] = findGame(path, module);
  const game = found as AnySimulation<Event> & Exports;
  // The module's `load` and `free` would be lost on a game that it exports as an object.
  const stray = ['load', 'free'].find((name) => typeof module[name] === 'function' && !game[name]);
  if (stray)
    throw new Error(`${path}: make "${stray}" a field of the game, beside start and step.`);
  await loadGame(game).catch((error: unknown) => {
    throw new Error(`${path}: ${messageOf(error)}`, { cause: error });
  });
  const inGame = ['goal', 'always'].filter(
    (name) => typeof module[name] !== 'function' && typeof game[name] === 'function',
  );
  return {
    game,
    source: { ...source, game: specifierOf(path), hasLoad: !!game.load, inGame },
    exports: module,
  };
}
