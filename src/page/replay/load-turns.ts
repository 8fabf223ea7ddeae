import { ELEMENT_LOAD, elementLoadName } from '../apis/elements.js';
import { WORKER_MESSAGE } from '../apis/messages.js';
import { keyOf, type Load, type Outcome } from '../loads.js';
import { pageEvent, type PageEvent } from '../page-events.js';
import type { PageParts } from '../page-parts.js';

/** A lazy image may never load, and nothing tells that it will not. */
const ELEMENT_PATIENCE_MS = 2000;
/** A load that the tape does not name may start another. This many get to finish before time goes on. */
const MOST_ROUNDS = 20;
/** What a server gave. Scripts and messages are left out, since each bundler has its own. */
const ANSWER = /^(?:fetch|body|bytes|XMLHttpRequest|image) (?!blob:|data:)(.+)/s;

const comesUnasked = (name: unknown): boolean =>
  [ELEMENT_LOAD, WORKER_MESSAGE].some((prefix) => String(name).startsWith(prefix));

const hasElementFor = (name: string): boolean =>
  name.startsWith(ELEMENT_LOAD) &&
  [...document.querySelectorAll('img, link, script, iframe')].some(
    (element) => elementLoadName(element) === name,
  );

export interface LoadTroubles {
  /** URLs whose answers are not the taped ones. */
  readonly changed: string[];
  /** URLs that now fail to load, and did not on the tape. */
  readonly broken: string[];
  /** URLs that only the tape, or only the replay, asked for. */
  readonly missing: string[];
  readonly added: string[];
  /** Loads that did not finish in time. */
  readonly stuck: string[];
}

/** Delivers each load where the tape has it, waiting for it if need be. Time stops for one that the tape does not name. */
export class LoadTurns {
  readonly troubles: LoadTroubles = { changed: [], broken: [], missing: [], added: [], stuck: [] };
  private readonly abandoned = new WeakSet<Load>();

  constructor(
    private readonly parts: PageParts,
    private readonly named: Set<string>,
    private readonly patience: number,
  ) {}

  get hasUnnamed(): boolean {
    return !!this.unnamed();
  }

  /** Makes a `Ran` or a `Load` ready to be performed. False if it never will be. */
  async prepare(trigger: PageEvent): Promise<boolean> {
    const { loads } = this.parts;
    const key = keyOf(trigger);
    const name = String(trigger.name);
    const patience = name.startsWith(WORKER_MESSAGE)
      ? this.patience
      : hasElementFor(name) && ELEMENT_PATIENCE_MS;
    if (patience) await this.waitFor(() => loads.pending.has(key), patience);
    const load = loads.pending.get(key);
    if (!load) return true;
    loads.runNow(load);
    if (await this.waitFor(() => !!load.deliver, this.patience)) return true;
    this.troubles.stuck.push(load.name);
    return false;
  }

  perform(trigger: PageEvent): void {
    const { page, loads } = this.parts;
    const { control, name, count, hash, error } = trigger;
    const load = loads.pending.get(keyOf(trigger));
    if (!load) {
      this.note('missing', name);
      // If changed code asks for it later, its turn has gone.
      this.named.delete(keyOf(trigger));
    } else if (control === 'Ran') page.begin([pageEvent('Ran', { name, count })]);
    else if (load.isTaped) loads.deliver(load, { error } as Outcome);
    else {
      const now = load.outcome!;
      if (now.error && !error) this.note('broken', name, now.error);
      else if (!now.error !== !error || (now.hash ?? hash) !== (hash ?? now.hash))
        this.note('changed', name);
      loads.deliver(load);
    }
  }

  /** A module with a top-level `await` runs long before its import ends. What it asked for tells when. */
  async runCodeThatAsked(notes: readonly PageEvent[]): Promise<void> {
    const { loads } = this.parts;
    for (const note of notes) {
      const isAsked = (): boolean => loads.countOf(String(note.name)) > Number(note.count);
      if (note.control !== 'Request' || comesUnasked(note.name) || isAsked()) continue;
      const code = [...loads.pending.values()].find(
        ({ run, name }) => run && name.startsWith('import '),
      );
      if (!code) return;
      loads.runNow(code);
      await this.waitFor(() => isAsked() || !!code.deliver, this.patience);
    }
  }

  async deliverUnnamed(): Promise<void> {
    const { page, loads } = this.parts;
    for (let round = 0, load; round < MOST_ROUNDS && (load = this.unnamed()); round++) {
      for (const each of loads.pending.values())
        if (!this.named.has(keyOf(each))) loads.runNow(each);
      // A module may be waiting for another of these, so the first that is ready goes first.
      const isReady = await this.waitFor(() => !!this.unnamed()?.deliver, this.patience);
      const ready = this.unnamed();
      if (isReady && ready) {
        this.note(ready.outcome!.error ? 'broken' : 'added', ready.name, ready.outcome!.error);
        loads.deliver(ready);
        await page.natives.nextTask();
      } else {
        this.abandoned.add(load);
        this.troubles.stuck.push(load.name);
      }
    }
  }

  /** One that is ready if there is one. */
  private unnamed(): Load | undefined {
    let first: Load | undefined;
    for (const [key, load] of this.parts.loads.pending) {
      if (this.named.has(key) || this.abandoned.has(load)) continue;
      if (load.deliver) return load;
      first ??= load;
    }
    return first;
  }

  private note(trouble: keyof LoadTroubles, name: unknown, error = ''): void {
    const isAnyLoad = trouble === 'changed' || trouble === 'broken';
    const url = ANSWER.exec(String(name))?.[1] ?? (isAnyLoad && String(name).replace(/^\w+ /, ''));
    const text = /^\d+$/.test(error) ? `${url} (${error})` : url;
    const isKnown = [...this.troubles[trouble], ...this.troubles.broken].some(
      (known) => known.replace(/ \(\d+\)$/, '') === url,
    );
    if (text && !isKnown) this.troubles[trouble].push(text);
  }

  private waitFor(isDone: () => boolean, ms: number): Promise<boolean> {
    const { page, loads } = this.parts;
    if (isDone()) return Promise.resolve(true);
    return new Promise((resolve) => {
      const end = (result: boolean): void => {
        loads.onChange = undefined;
        page.natives.clearTimeout(timer);
        // In a task of its own, since the page may be in the middle of one.
        page.natives.post(() => resolve(result));
      };
      const timer = page.natives.setTimeout(() => end(false), ms);
      loads.onChange = (): void => {
        if (isDone()) end(true);
      };
    });
  }
}
