import type { Bytes } from '../../core/events/recording.js';
import { messageOf } from '../../core/support/result.js';
import type { KeptTapes } from '../../page/kept-tapes.js';
import type { PageRun } from '../../page/page-run.js';
import { snapshotOf } from '../../page/snapshot.js';
import type { PageFacts } from '../vite/print-spec.js';
import type { DevServer, TapePlace } from './dev-server.js';
import type { NextLoad } from './next-load.js';
import type { Session } from './session.js';

/** Moves tapes between the page, the browser's storage and the dev server. */
export class TapeDesk {
  private readonly page: PageRun;
  private isLeaving = false;

  constructor(
    private readonly session: Session,
    private readonly server: DevServer,
    private readonly nextLoad: NextLoad,
    readonly kept: KeptTapes,
    /** The bytes of the tape that this load began with. */
    private readonly opened: Bytes | undefined,
  ) {
    this.page = session.taken.page;
  }

  /** An opened tape is saved whole, even from its middle. */
  current(): Bytes {
    return this.session.player && this.session.mode !== 'waiting'
      ? this.opened!
      : snapshotOf(this.page);
  }

  async savedNames(): Promise<string[]> {
    return (await this.server.ask<{ names: string[] }>(this.page.natives, 'names')).names;
  }

  async save(name: string, tape: Bytes, address: string): Promise<string[]> {
    const facts: PageFacts = this.page.values.unseen(() => ({
      address,
      locale: navigator.language,
      pixelRatio: devicePixelRatio,
    }));
    const query = { name, page: JSON.stringify(facts) };
    return (await this.server.ask<{ paths: string[] }>(this.page.natives, 'saved', query, tape))
      .paths;
  }

  open(place: TapePlace): void {
    this.nextLoad.reload({ ...place, isWatching: true, isSandboxed: true });
  }

  async openKept(id: string): Promise<void> {
    this.open(await this.park(await this.kept.read(id)));
  }

  startAfresh(): void {
    this.nextLoad.reload();
  }

  /** Reloads the page, which then replays the run. */
  async comeBack(): Promise<void> {
    if (this.isLeaving) return;
    this.isLeaving = true;
    const { session, page, nextLoad } = this;
    const isWatching = !!session.player && !!nextLoad.plan?.isWatching;
    const isPaused = session.mode === 'paused';
    await session.taken.parsed;
    if (session.mode === 'live') await session.pause();
    try {
      const place = await this.park(session.isOwnRun ? snapshotOf(page) : this.opened!);
      nextLoad.reload({
        ...place,
        isWatching,
        isPaused,
        frame: page.frames,
        isSandboxed: page.isSandboxed,
      });
    } catch (error) {
      console.warn(`marblepad: the page starts afresh. ${messageOf(error)}`);
      nextLoad.reload();
    }
  }

  private async park(tape: Bytes): Promise<TapePlace> {
    const { name } = await this.server.ask<{ name: string }>(this.page.natives, 'parked', {}, tape);
    return { shelf: 'parked', name };
  }
}
