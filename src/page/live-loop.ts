import { WINDOW_LOAD } from './apis/window-load.js';
import type { Loads } from './loads.js';
import type { PageRun } from './page-run.js';

/** Makes the entries of live play: a frame for each of the display's, and one for timers between them. */
export class LiveLoop {
  private hasFrameRequest = false;
  private alarm = 0;
  private alarmDue = Infinity;

  constructor(
    private readonly page: PageRun,
    private readonly loads: Loads,
  ) {
    page.timers.onSet = (): void => this.setAlarm();
  }

  /** Starts or goes on from where the page's time stands. */
  run(): void {
    this.page.time.resume();
    this.page.isLive = true;
    this.page.tape.flush();
    this.requestFrame();
    this.setAlarm();
    this.loads.deliverSoon();
  }

  pause(): void {
    this.page.isLive = false;
    this.page.time.stop();
  }

  /** The browser has sent `load` by now, so no callback of the page's may get ahead of it. */
  private get isLoadDue(): boolean {
    return this.loads.isWaiting(WINDOW_LOAD);
  }

  private requestFrame(): void {
    if (this.hasFrameRequest) return;
    this.hasFrameRequest = true;
    this.page.natives.requestFrame((stamp) => {
      const { page } = this;
      this.hasFrameRequest = false;
      if (!page.isLive) return;
      this.requestFrame();
      if (this.isLoadDue) return;
      const exact = Math.max(page.time.onTape(stamp), 0);
      const time = Math.max(Math.ceil(exact), page.time.earliest);
      page.frame(time, Math.round((time - exact) * 10));
      this.setAlarm();
    });
  }

  /** Timers keep their own pace, and go on in a hidden tab, which has no frames. */
  private setAlarm(): void {
    const { page } = this;
    const { natives, timers, time } = page;
    if (!page.isLive || timers.nextDue === this.alarmDue) return;
    natives.clearTimeout(this.alarm);
    const due = (this.alarmDue = timers.nextDue);
    if (due === Infinity) return;
    const ring = (): void => {
      this.alarmDue = Infinity;
      if (page.isLive && !this.isLoadDue) page.fireTimers(Math.max(Math.floor(time.onTape()), due));
      this.setAlarm();
    };
    this.alarm = natives.setTimeout(ring, Math.ceil(due - time.onTape()));
  }
}
