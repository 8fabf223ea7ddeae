import { Subject, take } from 'rxjs';
import { messageOf } from '../../core/support/result.js';
import type { PageTape } from '../../page/open-page-tape.js';
import { HandOver } from '../../page/replay/hand-over.js';
import { TapePlayer } from '../../page/replay/tape-player.js';
import { judge } from '../../page/replay/verdict.js';
import type { TakenPage } from '../../page/take-over.js';
import type { Plan } from './next-load.js';
import { returnNotice, type Notice } from './return-notice.js';

/**
 * `returning` replays the run under new code. `waiting` is a pause that any input ends, so that the game
 * does not run on while its author is in the editor. `watching` plays an opened tape, and `stopped` pauses it.
 */
export type Mode = 'live' | 'paused' | 'returning' | 'waiting' | 'watching' | 'stopped';

export const SPEEDS = [1, 2, 4, Infinity];
const PATIENCE_MS = 10_000;
const STEP_MS = 17;

/** What the overlay's buttons do to the page. */
export class Session {
  mode: Mode = 'live';
  notice: Notice | undefined = undefined;
  readonly changes = new Subject<void>();
  /** Set until the player takes over. */
  player: TapePlayer | undefined = undefined;
  /** False while the run is only a replay that went wrong, which the next edit should try again. */
  isOwnRun = true;
  /** The new code did not load, so no press makes this a run worth coming back to. */
  private isBroken = false;
  private readonly handOver: HandOver;
  private readonly unsent: string[] = [];
  private playing: Promise<void> | undefined = undefined;

  constructor(
    readonly taken: TakenPage,
    private readonly allow: readonly string[],
  ) {
    this.handOver = new HandOver(taken);
    // A broken game may throw in every frame. A replay tells of its error by itself.
    taken.page.errors.pipe(take(1)).subscribe(({ error }) => {
      if (!this.player)
        this.tell({
          text: `The page threw: ${messageOf(error)}\nSave keeps the run as a test.`,
          isWarning: true,
        });
    });
  }

  async startLive(): Promise<void> {
    await this.taken.parsed;
    if (this.mode === 'live') this.taken.loop.run();
  }

  async startReplay(tape: PageTape, { isWatching, isPaused, frame }: Plan): Promise<void> {
    const maySend = (request: string): boolean => !this.unsent.push(request);
    const player = (this.player = new TapePlayer(this.taken, tape, {
      patience: PATIENCE_MS,
      maySend,
    }));
    this.isOwnRun = false;
    if (isWatching) {
      if (frame !== undefined) await this.watch(frame);
      player.speed = 1;
      if (frame === undefined) await this.watch();
      return;
    }
    this.enter('returning');
    await (this.playing = player.play());
    if (this.mode !== 'returning') return;
    const report = player.report();
    this.notice = returnNotice(report, this.allow, this.unsent);
    this.isBroken = report.loads.broken.length > 0;
    this.isOwnRun = !this.notice.isWarning;
    if (isPaused) {
      this.goLive();
      await this.pause();
    } else if (this.taken.page.natives.hasFocus()) this.goLive();
    else this.enter('waiting');
  }

  /** Sees each of the browser's events that is not the overlay's. */
  hear({ type }: Event): void {
    const isPress = /^(keydown|pointerdown|touchstart)$/.test(type);
    if (this.mode === 'waiting' && (isPress || type === 'focus')) this.goLive();
    if (this.mode === 'live' && isPress && !this.isBroken) this.isOwnRun = true;
  }

  tell(notice: Notice | undefined): void {
    this.notice = notice;
    this.changes.next();
  }

  async pause(): Promise<void> {
    if (this.mode === 'live') this.taken.loop.pause();
    this.player?.stop();
    this.enter(this.player ? 'stopped' : 'paused');
    await this.playing;
  }

  async resume(): Promise<void> {
    if (this.mode === 'stopped') await this.watch();
    else this.goLive();
  }

  async step(): Promise<void> {
    const { page } = this.taken;
    if (this.player) return this.watch(page.frames + 1);
    page.frame(page.time.earliest + STEP_MS, 0);
    page.time.stop();
    this.changes.next();
  }

  changeSpeed(): void {
    this.player!.speed = SPEEDS[(SPEEDS.indexOf(this.player!.speed) + 1) % SPEEDS.length];
    this.changes.next();
  }

  async takeOver(): Promise<void> {
    await this.pause();
    this.isOwnRun = true;
    this.notice = undefined;
    this.goLive();
  }

  private async watch(frame?: number): Promise<void> {
    const player = this.player!;
    await this.playing;
    this.enter('watching');
    await (this.playing = player.play(frame));
    if (this.player !== player) return;
    if (player.isOver) {
      const { status, lines } = judge(player.report(), this.allow);
      this.notice = {
        text: lines.join('\n'),
        isWarning: status !== 'passed',
        offersFreshStart: true,
      };
    }
    this.enter('stopped');
  }

  private goLive(): void {
    this.player = undefined;
    this.enter('live');
    this.handOver.goLive();
  }

  private enter(mode: Mode): void {
    this.mode = mode;
    this.changes.next();
  }
}
