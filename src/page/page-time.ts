import { fillBytes, seededRandom, type SeededRandom } from '../core/support/seeded-random.js';
import type { TimeAndChance } from '../determinism/scope.js';
import { GameClock } from '../time/game-clock.js';
import type { Natives } from './natives.js';
import type { Fields } from './page-events.js';
import type { PageStartup } from './page-header.js';
import type { Cell, PolledValues } from './polled-values.js';

/** An entry that reads the clock more often than this, for `STILL_MS`, is waiting for it to move. */
const STILL_READS = 16;
const STILL_READS_AT_START = 1000;
const STILL_MS = 20;
/** Changed code may wait for longer than the tape did. After this many reads, time moves anyway. */
const READS_PER_MS = 100_000;
const NO_LAG: Fields = { value: 0 };

/**
 * The page's clocks and random numbers. Time stands still within an entry, unless the page spins on
 * the clock: the real time that then passes is taped like any polled value.
 */
export class PageTime implements TimeAndChance {
  readonly clock = new GameClock();
  readonly settings: { readonly epoch: number };
  random!: SeededRandom;
  private bytes!: SeededRandom;
  /** The real `performance.now()` at the tape's time 0, less the time spent paused or replaying. */
  private origin: number;
  private stoppedAt: number | undefined = undefined;
  private freeReads = STILL_READS_AT_START;
  private spinStart = 0;
  private lag = 0;
  private readonly lagCell: Cell;

  constructor(
    private readonly startup: PageStartup,
    private readonly natives: Natives,
    private readonly values: PolledValues,
  ) {
    this.settings = { epoch: startup.epoch };
    this.origin = Math.ceil(natives.now());
    this.lagCell = values.cell('Spin');
    this.lagCell.assume(NO_LAG);
    this.reseed();
  }

  /** What `performance.now()` gives. */
  get time(): number {
    if (!this.values.isUnseen && --this.freeReads < 0) this.spin();
    return this.startup.uptime + this.earliest;
  }

  get date(): number {
    return this.startup.epoch + this.time;
  }

  /** The least time on the tape that the next entry can have. */
  get earliest(): number {
    return this.clock.frame + this.lag;
  }

  /** A real `performance.now()` as a time on the tape. */
  onTape(real = this.natives.now()): number {
    return this.stoppedAt ?? real - this.origin;
  }

  /** A time on the tape as the page sees it. */
  onPage(time: number): number {
    return this.startup.uptime + time;
  }

  stop(): void {
    this.stoppedAt = this.earliest;
  }

  /** Lets real time count again, from where the page stands. */
  resume(): void {
    this.stoppedAt = undefined;
    this.origin = Math.floor(this.natives.now()) - this.earliest;
  }

  beginEntry(time: number): void {
    this.clock.advanceTo(Math.max(time, this.earliest));
    this.freeReads = STILL_READS;
    this.lag = 0;
    this.lagCell.assume(NO_LAG);
  }

  reseed(): void {
    this.random = seededRandom(this.startup.seed);
    this.bytes = seededRandom(`crypto ${this.startup.seed}`);
  }

  fill(bytes: Uint8Array): Uint8Array {
    return fillBytes(bytes, this.bytes);
  }

  private spin(): void {
    if (this.freeReads === -1) this.spinStart = this.onTape();
    const { value } = this.lagCell.read(() => {
      const spent = Math.floor(this.onTape() - this.spinStart);
      return spent < STILL_MS ? NO_LAG : { value: spent };
    });
    const forced = Math.floor(-this.freeReads / READS_PER_MS) - STILL_MS;
    this.lag = Math.max(this.lag, Number(value), forced);
  }
}
