import { HASH_SEED, mixText } from '../core/support/fnv.js';
import { mixWord } from './hashing.js';
import { patchMethod } from './patch.js';

/** A hash of the page's `<style>` elements. A linked stylesheet is hashed as a load. */
export class InlineStyles {
  private readonly elements = document.getElementsByTagName('style');
  private readonly hashes = new WeakMap<Element, number>();
  private readonly observer = new MutationObserver((records) => this.forget(records));
  /** Extensions add styles too, but from a world of their own, where `createElement` is not watched. */
  private readonly own = new WeakSet<Element>();

  constructor() {
    patchMethod(Document.prototype, 'createElement', (self, args, real) => {
      const element = real.apply(self, args);
      if (element instanceof HTMLStyleElement) this.own.add(element);
      return element;
    });
    const takeParsed = (): void => {
      for (const element of document.querySelectorAll('head style, body style'))
        this.own.add(element);
    };
    takeParsed();
    addEventListener('DOMContentLoaded', takeParsed, true);
  }

  hash(): number {
    this.forget(this.observer.takeRecords());
    let hash = HASH_SEED;
    for (const element of this.elements)
      if (this.own.has(element)) hash = mixWord(hash, this.hashOf(element));
    return hash;
  }

  private hashOf(element: Element): number {
    if (!this.hashes.has(element)) {
      this.observer.observe(element, { childList: true, characterData: true, subtree: true });
      // A checkout on Windows has other line ends, and a dev server stamps the addresses of changed files.
      const text = element.textContent.replace(/\r|\?t=\d+|\/\*# source.*?\*\//g, '');
      this.hashes.set(element, mixText(HASH_SEED, text));
    }
    return this.hashes.get(element)!;
  }

  private forget(records: MutationRecord[]): void {
    for (const { target } of records)
      this.hashes.delete(
        (target.parentNode?.nodeName === 'STYLE' ? target.parentNode : target) as Element,
      );
  }
}
