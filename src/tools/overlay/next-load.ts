import type { TapePlace } from './dev-server.js';

const KEY = 'marblepad-next-load';

/** What the page is to do after a reload that the overlay makes. Any other reload starts afresh. */
export interface Plan extends TapePlace {
  /** Watch the tape, and do not hand over at its end. */
  readonly isWatching: boolean;
  /** While watching, hurry to this frame and pause. */
  readonly frame?: number;
  readonly isPaused?: boolean;
  readonly isSandboxed: boolean;
}

/** Carries a plan across a reload. Make it before the recorder takes over storage. */
export class NextLoad {
  readonly plan: Plan | undefined;
  private readonly store = sessionStorage.setItem.bind(sessionStorage);

  constructor() {
    this.plan = (JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as Plan | null) ?? undefined;
    // If the new code hangs on this tape, a reload by hand must get out of it.
    sessionStorage.removeItem(KEY);
  }

  reload(plan?: Plan): void {
    if (plan) this.store(KEY, JSON.stringify(plan));
    location.reload();
  }
}
