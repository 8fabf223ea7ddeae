import { pageEvent, type Fields } from './page-events.js';
import type { PageRun } from './page-run.js';

/** What a load came to, as far as a replay compares it. */
export interface Outcome {
  readonly hash?: number;
  /** The name of the error that it failed with, or a server's status from 400. */
  readonly error?: string;
}

/** Something that the page has asked for and that ends in a later task, such as a fetch or a decode. */
export interface Load {
  /** Its kind, and a URL without the query if it has one: `fetch level.json`. */
  readonly name: string;
  /** How many of that name came before. */
  readonly count: number;
  /** Set once the real work is done. It tells the page. */
  deliver?: (outcome: Outcome) => void;
  outcome?: Outcome;
  /** Work that runs the page's code, and so in a replay waits for its place on the tape. */
  run?: () => void;
  /** A replay takes its outcome from the tape. */
  isTaped?: boolean;
}

export const outcomeOf = (status: number, hash = status): Outcome => ({
  hash,
  ...(status >= 400 && { error: String(status) }),
});

export const keyOf = ({ name, count }: Load | Fields): string => `${count} ${name}`;

const failureOf = (error: unknown): Outcome => ({ error: (error as Error)?.name ?? 'Error' });

/** Holds each finished load until its turn: live at once, and in a replay where the tape has it. */
export class Loads {
  readonly pending = new Map<string, Load>();
  /** Called whenever one starts or finishes, for a replay that is waiting. */
  onChange: (() => void) | undefined = undefined;
  private readonly counts = new Map<string, number>();
  private readonly finished = new Set<Load>();
  private isPosted = false;

  constructor(private readonly page: PageRun) {}

  start(name: string): Load {
    const load = { name, count: this.countOf(name) };
    this.counts.set(name, load.count + 1);
    this.pending.set(keyOf(load), load);
    this.page.write(pageEvent('Request', load));
    this.onChange?.();
    return load;
  }

  finish(load: Load, deliver: (outcome: Outcome) => void, outcome: Outcome = {}): void {
    if (!this.isPending(load)) return;
    this.finished.add(Object.assign(load, { deliver, outcome }));
    this.onChange?.();
    this.deliverSoon();
  }

  /** Whether one of that name is only waiting for its turn. */
  isWaiting(name: string): boolean {
    for (const load of this.finished) if (load.name === name) return true;
    return false;
  }

  /** How many of that name have been started. */
  countOf(name: string): number {
    return this.counts.get(name) ?? 0;
  }

  isPending(load: Load): boolean {
    return this.pending.has(keyOf(load));
  }

  cancel(load: Load): void {
    this.pending.delete(keyOf(load));
    this.finished.delete(load);
  }

  /** `work` as the page gets it. `judge` fingerprints a result that came from a server. */
  promise<T>(
    name: string,
    work: Promise<T>,
    judge?: (result: T) => Outcome | Promise<Outcome>,
  ): Promise<T> {
    return this.settle(this.start(name), work, judge);
  }

  /** For a request whose answer depends on the player or the machine, such as pointer lock. A replay does not make it. */
  permission(name: string, request: () => unknown): Promise<unknown> {
    if (!this.page.replay) return this.promise(name, Promise.resolve(request()));
    const load = Object.assign(this.start(name), { isTaped: true });
    return new Promise((resolve, reject) =>
      this.finish(load, ({ error }) =>
        error ? reject(new DOMException(`${name} was refused.`, error)) : resolve(undefined),
      ),
    );
  }

  /** For a script or a module, which runs as it arrives. `run` starts it, and its caller reports `ran`. */
  code(name: string, run: (load: Load) => void): void {
    const load = this.start(name);
    if (this.page.replay) load.run = (): void => run(load);
    else run(load);
  }

  /** Marks the place at which the code ran. The page hears of it a task later. */
  ran({ name, count }: Load): void {
    if (!this.page.replay) this.page.begin([pageEvent('Ran', { name, count })]);
  }

  runNow(load: Load): void {
    const { run } = load;
    load.run = undefined;
    run?.();
  }

  settle<T>(
    load: Load,
    work: Promise<T>,
    judge?: (result: T) => Outcome | Promise<Outcome>,
  ): Promise<T> {
    return new Promise((resolve) => {
      const deliver = (): void => resolve(work);
      work
        .then((result) => {
          this.page.drawCalls.label(result instanceof ImageBitmap && result, keyOf(load));
          return judge?.(result);
        })
        .then(
          (outcome) => this.finish(load, deliver, outcome),
          (error) => this.finish(load, deliver, failureOf(error)),
        );
    });
  }

  deliver(load: Load, outcome = load.outcome!): void {
    const { name, count } = load;
    this.cancel(load);
    this.page.begin([pageEvent('Load', { name, count, ...outcome })]);
    load.deliver!(outcome);
  }

  /** In live play, delivers what has finished, each in a task of its own. */
  deliverSoon(): void {
    if (this.isPosted || !this.page.isLive || this.finished.size === 0) return;
    this.isPosted = true;
    this.page.natives.post(() => {
      this.isPosted = false;
      const [load] = this.finished;
      if (load && this.page.isLive) this.deliver(load);
      this.deliverSoon();
    });
  }
}
