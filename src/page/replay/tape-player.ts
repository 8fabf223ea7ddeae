import { quote } from '../../core/support/result.js';
import type { PageTape } from '../open-page-tape.js';
import { isDomEvent, isPolled, type PageEvent } from '../page-events.js';
import type { PageStartup } from '../page-header.js';
import type { ReplayMode } from '../page-run.js';
import type { TakenPage } from '../take-over.js';
import { Causes } from './causes.js';
import { Comparison } from './comparison.js';
import { sendCopy } from './event-copies.js';
import { LoadTurns } from './load-turns.js';
import { outlineOf, type Outline } from './outline.js';
import { echoOwnFocus } from './own-focus.js';
import type { ReplayReport, ThrownInPage } from './report.js';
import { TapeReader, type Entry } from './tape-reader.js';

/** A fast replay paints this many frames before it stops, for effects that build on earlier frames. */
const LAST_PAINTED = 4;
/** A tape that a hang cut short may lack its last frames, so a replay runs this many more. */
const FRAMES_AFTER_CUT = 60;

export interface PlayerOptions {
  /** The longest wait for one load, in real ms. */
  readonly patience: number;
  readonly maySend: ReplayMode['maySend'];
}

function settingsAgainst(taped: PageStartup, here: PageStartup): string[] {
  const settings: string[] = [];
  if (taped.width !== here.width || taped.height !== here.height)
    settings.push(`a window of ${taped.width} × ${taped.height}`);
  if (taped.hasTouch !== here.hasTouch)
    settings.push(taped.hasTouch ? 'a touch screen' : 'no touch screen');
  if (taped.timeZone !== here.timeZone) settings.push(`the time zone ${quote(taped.timeZone)}`);
  return settings;
}

/** Replays a tape into a page, each entry as a task of its own. Make it before the page's scripts run. */
export class TapePlayer {
  /** Times real time. At `Infinity` it paints little and is silent. */
  speed = Infinity;
  /** How many entries have been replayed. */
  progress = 0;
  readonly outline: Outline;
  private readonly mode: ReplayMode;
  private readonly reader: TapeReader;
  private readonly turns: LoadTurns;
  private readonly comparison: Comparison;
  private readonly causes: Causes;
  private checks = 0;
  private error: ThrownInPage | undefined = undefined;
  private isBroken = false;
  private stopFrame = Infinity;
  private extraFrames: number;
  private frameTime = 0;

  constructor(
    private readonly taken: TakenPage,
    private readonly tape: PageTape,
    options: PlayerOptions,
  ) {
    const { page } = taken;
    const { recording } = tape;
    page.replay = this.mode = { paints: false, isMuted: true, maySend: options.maySend };
    page.time.stop();
    echoOwnFocus(taken);
    this.outline = outlineOf(recording, page.values);
    this.reader = new TapeReader(recording);
    this.turns = new LoadTurns(taken, this.outline.requests, options.patience);
    this.causes = new Causes(taken);
    this.comparison = new Comparison(recording);
    this.extraFrames = recording.incomplete && !this.outline.isChecked ? FRAMES_AFTER_CUT : 0;
    for (const what of this.outline.uncovered) page.uses(what);
    page.values.stage(this.reader.firstNotes.filter(isPolled));
    page.values.nextEntry();
    page.checks.subscribe((fingerprint) => {
      if (!page.replay) return;
      this.checks++;
      this.comparison.add(page.frames, fingerprint);
    });
    page.errors.subscribe(({ error, frame }) => {
      const { name, message, stack } = Object(error) as Partial<Error>;
      if (page.replay)
        this.error ??= { message: message ? `${name}: ${message}` : String(error), stack, frame };
    });
  }

  get isOver(): boolean {
    return this.isBroken || !!this.error || (!this.reader.coming && this.extraFrames === 0);
  }

  /** Makes `play` return at the end of the current frame. */
  stop(): void {
    this.stopFrame = 0;
  }

  /** Plays to the tape's end, to the page's first error, or until `frame` frames have run. */
  async play(frame = Infinity): Promise<void> {
    const { page, parsed } = this.taken;
    this.stopFrame = frame;
    await parsed;
    await page.natives.nextTask();
    if (this.progress === 0) await this.runCodeThatAsked(this.reader.firstNotes);
    let due = page.natives.now();
    while (!this.isOver) {
      if (this.turns.hasUnnamed) await this.turns.deliverUnnamed();
      const { coming } = this.reader;
      if (!coming || coming.event.control === 'Frame') {
        if (page.frames >= this.stopFrame) break;
        const time = coming?.time ?? this.frameTime + 17;
        due = await this.pace(due + (time - this.frameTime) / this.speed);
        this.frameTime = time;
      }
      if (coming) await this.perform(this.reader.take());
      else await this.runOn();
      this.progress++;
    }
    // A rejection is reported a task after the one that left it unhandled.
    await page.natives.nextTask();
    await page.natives.sleep(0);
  }

  report(): ReplayReport {
    const { page } = this.taken;
    const { recording, startup } = this.tape;
    return {
      ...this.comparison.result,
      frames: page.frames,
      tapedFrames: this.outline.frames,
      checks: this.checks,
      isUnfinished: !!recording.incomplete || !this.outline.isChecked,
      tapeCompares: startup.compared,
      replayCompares: page.startup.compared,
      error: this.error,
      uncovered: [...page.uncovered],
      loads: this.turns.troubles,
      lostInput: [...this.causes.lostInput],
      blindness: page.fingerprint.doubt(),
      hasNewNaN: !this.outline.hasNaN && page.values.unseen(() => page.fingerprint.hasNaN()),
      settings: settingsAgainst(startup, page.startupHere),
    };
  }

  /** Waits until the real time `due`, and sets how the coming frame is shown. Returns the time to count on from. */
  private async pace(due: number): Promise<number> {
    const { natives, frames } = this.taken.page;
    const { paintedFrames, frames: last } = this.outline;
    const isNearStop = frames >= Math.min(last, this.stopFrame) - LAST_PAINTED;
    this.mode.isMuted = this.speed !== 1;
    this.mode.paints = this.speed < Infinity || isNearStop || paintedFrames.has(frames + 1);
    while (this.speed < Infinity && natives.now() < due) await new Promise(natives.requestFrame);
    // After a stall it goes on at its speed, and does not rush to catch up.
    return Math.max(due, natives.now() - 50);
  }

  private async perform({ time, events, notes }: Entry): Promise<void> {
    const { page } = this.taken;
    const [trigger] = events;
    const { control } = trigger;
    const isLoad = !isDomEvent(trigger) && (control === 'Load' || control === 'Ran');
    if (isLoad && !(await this.turns.prepare(trigger))) {
      this.isBroken = true;
      return;
    }
    page.values.stage(notes.filter(isPolled));
    if (isLoad) this.turns.perform(trigger);
    else if (isDomEvent(trigger)) sendCopy(this.taken, events, time, this.causes);
    else if (control === 'Frame') page.frame(time, Number(trigger.early));
    else if (control === 'Timers') page.fireTimers(time);
    else if (control === 'Check') page.check();
    else page.performers.get(control)?.(trigger);
    await page.natives.nextTask();
    if (notes.length > 0) await this.runCodeThatAsked(notes);
  }

  private async runCodeThatAsked(notes: readonly PageEvent[]): Promise<void> {
    if (this.reader.coming?.event.control !== 'Ran') await this.turns.runCodeThatAsked(notes);
  }

  private async runOn(): Promise<void> {
    const { page } = this.taken;
    this.extraFrames--;
    page.frame(Math.max(this.frameTime, page.time.earliest), 0);
    await page.natives.nextTask();
  }
}
