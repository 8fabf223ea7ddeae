import type { Cell } from './archive.js';
import { audit, doubtError } from './audit.js';
import { Chance } from './chance.js';
import { confirmed } from './confirm.js';
import { rootsOf } from './origins.js';
import { outcomeKey } from './outcomes.js';
import { Pacer } from './pacer.js';
import { cheapestShortcut, firstThatHolds } from './pipeline-probe.js';
import { guidedPlan, holdPlan, randomPlan, soakPlan, tapePlan, type Plan } from './plans.js';
import { recordingTo, type Waypoint } from './route.js';
import type { Settings } from './settings.js';
import { SHORTCUTS } from './shortcut.js';
import { shrinkFinding } from './shrink-finding.js';
import { Tempos } from './tempos.js';
import { Traveller } from './traveller.js';
import type { Ending } from './trip.js';
import type { Exploration, Finding, Outcome, Timed } from './types.js';

const MOST_FINDINGS = 100;
const MENDING_STEPS_PER_MS = 15;
const FIRST_AUDIT = 500;
/** After this many plays in a row without a step, there is nothing to search. */
const MOST_IDLE_PLAYS = 500;
/** After this many steps in which no tick showed input, the controls are not the game's. */
const DEAF_STEPS = 5000;

export interface SearchListener {
  /** Called once a finding is confirmed, and again with the same `key` once it is shrunk. */
  found?(key: string, finding: Finding, isShrunk: boolean): void;
}

/** One search on one thread. The same settings and calls give the same findings. */
export class Search<World> {
  readonly findings: Finding[] = [];
  /** The keys of the findings so far. Those of other threads may be added. */
  readonly known = new Set<string>();
  readonly roots: readonly Waypoint[];
  traveller: Traveller<World>;
  /** Whether the tapes of `from` have all been played to their ends. */
  hasPlayedTapes: boolean;
  private readonly chance: Chance;
  private readonly pacer = new Pacer(() => this.settings.onProgress?.(this.progress));
  /** The roots that have yet to be played, each with the input to play, if that is not its guide's. */
  private waiting: { readonly root: Waypoint; readonly way?: Way }[];
  private readonly mendingSteps: number;
  private nextAudit = FIRST_AUDIT;
  private idlePlays = 0;
  private readonly tempos = new Tempos();

  constructor(
    readonly settings: Settings<World>,
    private readonly listener: SearchListener = {},
  ) {
    this.chance = new Chance(settings.seed);
    this.roots = rootsOf(settings);
    this.waiting = this.roots.map((root) => ({ root }));
    this.hasPlayedTapes = settings.from.length === 0;
    const tapeMs = this.roots.reduce((sum, { leg }) => sum + (leg.origin.guide?.duration ?? 0), 0);
    this.mendingSteps = Math.min(MENDING_STEPS_PER_MS * tapeMs, settings.maxSteps / 8);
    const shortcut = settings.game.clone && cheapestShortcut(settings, this.roots[0]);
    this.traveller = new Traveller(settings, this.chance, shortcut);
  }

  get progress(): Exploration {
    const { steps, archive } = this.traveller;
    return { findings: [...this.findings], steps, places: archive.cells.size };
  }

  get isOver(): boolean {
    const { maxSteps, keepGoing, signal } = this.settings;
    return (
      this.traveller.steps >= maxSteps ||
      this.findings.length >= (keepGoing ? MOST_FINDINGS : 1) ||
      this.idlePlays >= MOST_IDLE_PLAYS ||
      !!signal?.aborted
    );
  }

  /** Searches until it is over, or has taken this many steps in all. */
  async runTo(steps = Infinity): Promise<void> {
    while (!this.isOver && this.traveller.steps < steps) {
      const before = this.traveller.steps;
      const ending = this.playOnce();
      this.idlePlays =
        this.traveller.steps > before || this.waiting.length > 0 ? 0 : this.idlePlays + 1;
      this.hasPlayedTapes ||= !this.isOver && this.waiting.every(({ way }) => way);
      if (ending?.outcome) await this.report(ending.outcome, ending.at);
      else if (ending) this.doubt(ending.at);
      else if (this.traveller.steps >= this.nextAudit) this.auditNewest();
      const pause = this.pacer.pause();
      if (pause) await pause;
    }
  }

  /** Has the search play a way that another found, and so learn the places along it. */
  adopt(way: Way): void {
    this.waiting.push({ root: this.roots[way.root], way });
  }

  wayTo(cell: Cell): Way {
    const root = this.roots.findIndex(({ leg }) => leg.origin === cell.way.leg.origin);
    const { events, duration } = recordingTo(cell.way);
    return { root, events, duration };
  }

  /** Throws if finding nothing proves nothing. */
  checkItPlayed(): void {
    const { steps, hasShownInput } = this.traveller;
    if (this.known.size > 0 || this.settings.signal?.aborted) return;
    if (steps === 0)
      throw new Error("explore: the game's input gave no tick, so nothing was searched.");
    if (!this.hasPlayedTapes)
      throw new RangeError(
        `explore: its ${steps} steps ran out before the tapes to start from had been played. Give it more.`,
      );
    if (!hasShownInput && steps >= DEAF_STEPS)
      throw new Error(
        'explore: no control that it pressed reached the game. Is "map" the map that its input binds?',
      );
  }

  dispose(): void {
    this.traveller.copies.dropDownTo(0);
  }

  private playOnce(): Ending | undefined {
    const { traveller, chance, settings } = this;
    const checks = {
      always: settings.always,
      goal: this.known.has('goal') ? undefined : settings.goal,
    };
    const table = { chance, pointerSize: settings.pointerSize };
    const first = this.waiting.shift();
    // With no cell, the rule is broken at the start.
    if (first || traveller.archive.cells.size === 0) {
      const { root, way = root.leg.origin.guide } = first ?? { root: chance.oneOf(this.roots) };
      const planFor = (least: number): Plan =>
        way ? tapePlan(root, way) : randomPlan(root, least, table);
      return traveller.travel(root, undefined, planFor, checks);
    }
    const { archive, steps } = traveller;
    // The way to the goal should stay near the old one, so at first the tapes are only shifted in time.
    const isMending = !!checks.goal && steps < this.mendingSteps;
    const [tempo, found] = [isMending ? 'any' : this.tempos.next(), archive.found] as const;
    const cell = tempo === 'holds' ? archive.chooseUntried() : archive.choose();
    const target = cell.otherWay && chance.is(0.25) ? cell.otherWay : cell.way;
    const planFor = (least: number): Plan => {
      if (tempo === 'holds') return holdPlan(target, cell.holdTrials++, table);
      if (tempo === 'soak') return soakPlan(target, steps, table);
      const isGuided = tempo === 'any' && (isMending || chance.is(0.5));
      const straying = isMending ? (0.6 * steps) / this.mendingSteps : 0.6;
      const guided = isGuided ? guidedPlan(target, least, table, straying) : undefined;
      return guided ?? randomPlan(target, least, table, tempo === 'brisk');
    };
    const ending = traveller.travel(target, cell, planFor, checks);
    if (!isMending)
      this.tempos.note(tempo, traveller.steps - steps, archive.found - found, traveller.hasDied);
    return ending;
  }

  private async report(outcome: Outcome, at: Waypoint): Promise<void> {
    const { settings, listener } = this;
    const key = outcomeKey(outcome);
    if (this.known.has(key)) return;
    const recording = recordingTo(at);
    const found = confirmed(settings, recording, outcome);
    if (!found) return this.doubt(at);
    listener.found?.(key, found, false);
    const small = await shrinkFinding(
      settings,
      { recording, outcome },
      this.traveller.placeOf,
      this.pacer,
    );
    const finding = confirmed(settings, small.recording, small.outcome);
    if (!finding) throw doubtError(settings, at, undefined);
    this.known.add(key);
    this.findings.push(finding);
    listener.found?.(key, finding, true);
  }

  /** Audits come ever more seldom, and the last is near the end. Each takes a small share of the steps. */
  private auditNewest(): void {
    const { traveller, settings } = this;
    const { steps, archive } = traveller;
    const last = 0.95 * settings.maxSteps;
    this.nextAudit = steps < last ? Math.min(2 * steps, last) : Infinity;
    const mostTicks = Math.min(FIRST_AUDIT + steps / 20, (settings.maxSteps - steps) / 2);
    let target = archive.newest?.otherWay ?? archive.newest?.way;
    while (target && target.tick > mostTicks) target = target.leg.start;
    const { agrees = true, field } = target ? audit(settings, traveller, target) : {};
    if (!agrees) this.doubt(target!, field);
  }

  /** If a shortcut is to blame, the search starts again with a longer one, or none. Otherwise the game is. */
  private doubt(at: Waypoint, field?: string): void {
    const { settings, traveller } = this;
    const { shortcut } = traveller;
    const longer =
      shortcut && firstThatHolds(settings.game, at, SHORTCUTS.slice(SHORTCUTS.indexOf(shortcut)));
    if (longer === shortcut) throw doubtError(settings, at, field);
    this.dispose();
    this.traveller = new Traveller(settings, this.chance, longer);
    this.traveller.steps = traveller.steps;
    this.waiting = this.roots.map((root) => ({ root }));
  }
}

/** Input from the start of one of a search's roots. */
export interface Way {
  readonly root: number;
  readonly events: readonly Timed[];
  readonly duration: number;
}
