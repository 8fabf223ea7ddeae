import type { Load, Outcome } from '../loads.js';
import type { PageParts } from '../page-parts.js';
import { patchClass, patchGetter, patchMethod, prototypeOf } from '../patch.js';

const TYPES = [
  'readystatechange',
  'loadstart',
  'progress',
  'load',
  'error',
  'timeout',
  'abort',
  'loadend',
];

/** Holds back the events of an `XMLHttpRequest` or a `FileReader`, and sends them all when its load is delivered. */
export class ProgressEvents<Reader extends EventTarget> {
  private readonly reading = new WeakMap<Reader, { load: Load; end?: string }>();

  /** `meanwhile` gives what the reader's properties say until the page has been told. */
  constructor(
    private readonly parts: PageParts,
    className: string,
    meanwhile: Readonly<Record<string, unknown>>,
    private readonly judge?: (reader: Reader) => Promise<Outcome>,
  ) {
    const prototype = prototypeOf(className);
    // Outside the DOM, listeners are called in the order that they were added, whether they capture or not.
    patchClass<Reader>(className, (args, real) => {
      const reader = real(args);
      for (const type of TYPES)
        parts.page.natives.listen(
          reader,
          type,
          (event) => this.hold(reader, event as ProgressEvent),
          true,
        );
      return reader;
    });
    for (const [key, value] of Object.entries(meanwhile))
      patchGetter<Reader>(prototype, key, (reader, real) =>
        this.reading.has(reader) && !parts.page.values.isUnseen ? value : real(),
      );
    patchMethod<Reader>(prototype, 'abort', (reader, _, real) => {
      const wasReading = this.reading.has(reader);
      // Whether the real one still has events to send depends on how far it has got.
      real.call(reader);
      this.forget(reader);
      if (wasReading)
        for (const type of ['abort', 'loadend']) reader.dispatchEvent(new ProgressEvent(type));
    });
  }

  start(reader: Reader, name: string): void {
    this.forget(reader);
    this.reading.set(reader, { load: this.parts.loads.start(name) });
  }

  forget(reader: Reader): void {
    const load = this.reading.get(reader)?.load;
    if (load) this.parts.loads.cancel(load);
    this.reading.delete(reader);
  }

  /** Ends a read that was never sent. */
  fail(reader: Reader): void {
    void this.finish(reader, 'error', 0);
  }

  private hold(reader: Reader, event: ProgressEvent): void {
    const reading = this.reading.get(reader);
    if (!reading || !event.isTrusted) return;
    event.stopImmediatePropagation();
    if (/^(load|error|timeout|abort)$/.test(event.type)) reading.end = event.type;
    if (event.type === 'loadend' && reading.end !== 'abort')
      void this.finish(reader, reading.end!, event.loaded);
  }

  private async finish(reader: Reader, end: string, loaded: number): Promise<void> {
    const { page, loads } = this.parts;
    const { load } = this.reading.get(reader)!;
    const outcome =
      end === 'load' ? await page.values.unseen(() => this.judge?.(reader)) : { error: end };
    const send = (): void => {
      this.reading.delete(reader);
      const progress = { lengthComputable: loaded > 0, loaded, total: loaded };
      for (const type of ['loadstart', 'progress', 'readystatechange', end, 'loadend'])
        reader.dispatchEvent(new ProgressEvent(type, progress));
    };
    loads.finish(load, send, outcome);
  }
}
