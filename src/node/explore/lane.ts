// A worker thread: one search, which it runs a round at a time.

import { Console } from 'node:console';
import { parentPort, workerData } from 'node:worker_threads';
import type { Cell } from '../../../marbles/explore/archive.js';
import { ownOptionsOf } from '../../../marbles/explore/own-options.js';
import { keyOf, namesIn, toPlace, type Place } from '../../../marbles/explore/place.js';
import { recordingTo, type Waypoint } from '../../../marbles/explore/route.js';
import { Search } from '../../../marbles/explore/search.js';
import { settingsOf } from '../../../marbles/explore/settings.js';
import type { ExploreOptions, Finding } from '../../../marbles/explore/types.js';
import { thrownAt } from '../../../marbles/faults.js';
import { runThrough } from '../../../marbles/run-replay.js';
import type { RawInput } from '../../core/events/events.js';
import { GAME, MASTER } from '../../core/layers/input-states.js';
import { messageOf, printable } from '../../core/support/result.js';
import { ReplayError } from '../../game/simulation-run.js';
import { gameIn, importModule, type GameModule } from '../game-module.js';
import type { FromLane, LaneSetup, Offer, ToLane } from './protocol.js';

const MOST_OFFERS = 8;
const MOST_FRONTIER_TAPES = 24;
const SURVEY_EVERY_MS = 500;
const MOST_LOG_CHARACTERS = 2000;

const post = (message: FromLane): void => parentPort!.postMessage(message);

/** A game that logs in each step would fill the memory, so only the start of it is shown. */
function quietConsole(): Console {
  let left = MOST_LOG_CHARACTERS;
  const { stderr } = process;
  const write = stderr.write.bind(stderr);
  stderr.write = (text: string | Uint8Array): boolean =>
    left <= 0 ||
    write((left -= text.length) > 0 ? text : "(The rest of the game's log is left out.)\n");
  return new Console(stderr);
}

class Lane {
  private readonly search: Search<unknown>;
  /** By cell, the tick that the last survey gave. */
  private readonly surveyed = new WeakMap<Cell, number>();
  private readonly offered = new WeakSet<Cell>();
  private surveyedAt = 0;
  private placeNames: string[] | undefined;

  constructor(module: GameModule<RawInput>, setup: LaneSetup) {
    const { from, seed, maxSteps, maxTicks, keepGoing, bindings, renamed, stop } = setup;
    const own = ownOptionsOf(module.game, module.exports);
    const placeOf = (world: unknown): unknown => {
      const place = own.place!(world);
      this.placeNames ??= namesIn(place);
      return place;
    };
    const given: ExploreOptions<unknown> = {
      place: own.place && placeOf,
      ...{ seed, maxSteps, maxTicks, keepGoing, bindings, renamed },
      from: from.map(({ recording }) => recording),
      signal: {
        get aborted(): boolean {
          return Atomics.load(stop, 0) === 1;
        },
      },
      onProgress: () => Date.now() - this.surveyedAt > SURVEY_EVERY_MS && this.survey(),
    };
    const settings = settingsOf(module.game, given, own);
    this.search = new Search(settings, { found: (...args) => this.report(...args) });
    const states = [...(settings.controller?.states.keys() ?? [])];
    const unentered = own.states ? [] : states.filter((name) => name !== GAME && name !== MASTER);
    post({ type: 'ready', source: module.source, exports: Object.keys(own), unentered });
  }

  async handle(message: ToLane): Promise<void> {
    const { search } = this;
    if (message.type === 'finish') {
      search.checkItPlayed();
      search.dispose();
      return post({ type: 'finished', frontier: this.frontier().map(recordingTo) });
    }
    for (const key of message.known) search.known.add(key);
    // Playing the others' ways may take a fifth of a round, at 60 ticks a second.
    let room = ((message.steps - search.traveller.steps) / 5) * (1000 / 60);
    for (const offer of message.offers)
      if (!search.traveller.archive.cells.has(offer.key) && (room -= offer.duration) > 0)
        search.adopt(offer);
    await search.runTo(message.steps);
    this.survey();
    post({ type: 'rested', isOver: search.isOver, offers: this.offers() });
  }

  private cells(): Cell[] {
    const { archive, generation } = this.search.traveller;
    return [...archive.cells.values()].filter((cell) => cell.generation === generation);
  }

  private survey(): void {
    const { steps, generation, guesser } = this.search.traveller;
    const changed = this.cells().filter((cell) => this.surveyed.get(cell) !== cell.way.tick);
    for (const cell of changed) this.surveyed.set(cell, cell.way.tick);
    const reached = changed.map(({ place, way }) => [place, way.tick] as const);
    post({
      type: 'progress',
      steps,
      generation,
      reached,
      isGuessed: !!guesser,
      names: guesser?.names ?? this.placeNames,
    });
    this.surveyedAt = Date.now();
  }

  /** The deepest of the places that are new since the last round, and a spread of the others. */
  private offers(): Offer[] {
    const fresh = this.cells().filter((cell) => !this.offered.has(cell));
    for (const cell of fresh) this.offered.add(cell);
    fresh.sort((a, b) => b.depth - a.depth);
    const stride = Math.ceil(fresh.length / MOST_OFFERS);
    return fresh
      .filter((_, at) => at % stride === 0)
      .map((cell) => ({ ...this.search.wayTo(cell), key: cell.key }));
  }

  private frontier(): Waypoint[] {
    // It would replace the frontier that the search resumed from with a nearer one.
    if (!this.search.hasPlayedTapes) return [];
    const cells = this.cells().sort((a, b) => b.depth - a.depth);
    // Denser at the deep end, whose ways pass through much of the rest.
    const picks = Array.from({ length: MOST_FRONTIER_TAPES }, (_, at) => {
      const share = at / MOST_FRONTIER_TAPES;
      return cells.at(Math.floor(share * share * cells.length));
    });
    return [...new Set(picks)].flatMap((cell) => cell?.way ?? []);
  }

  private routeOf({ recording }: Finding): Place[] {
    const { settings, traveller } = this.search;
    const route: Place[] = [];
    try {
      runThrough(recording, settings.game, ({ world }) => {
        const place = toPlace(traveller.placeOf(world));
        if (route.length === 0 || keyOf(0, place) !== keyOf(0, route.at(-1)!)) route.push(place);
      }).dispose();
    } catch (error) {
      if (!(error instanceof ReplayError)) throw error;
    }
    return route;
  }

  private report(key: string, finding: Finding, isShrunk: boolean): void {
    const { error, ...plain } = finding;
    const details = 'error' in finding ? [printable(messageOf(error)), ...thrownAt(error)] : [];
    this.survey();
    post({
      type: 'found',
      found: { ...plain, key, isShrunk, details, route: this.routeOf(finding) },
    });
  }
}

const fail = (error: unknown): void => post({ type: 'failed', message: messageOf(error) });

try {
  const setup = workerData as LaneSetup;
  globalThis.console = quietConsole();
  const lane = new Lane(await gameIn(setup.gamePath, await importModule(setup.gamePath)), setup);
  parentPort!.on('message', (message: ToLane) => void lane.handle(message).catch(fail));
} catch (error) {
  fail(error);
}
