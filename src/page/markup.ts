import { HASH_SEED, mixText } from '../core/support/fnv.js';
import { NOT_A_NUMBER } from './draw-calls.js';
import { mixWord } from './hashing.js';
import type { Secrets } from './secrets.js';
import { sourceName } from './urls.js';

export const OVERLAY_TAG = 'marblepad-tapes';
/** These show nothing themselves, and differ from one bundler or dev server to the next. */
const UNSEEN = /^(script|style|link|meta|noscript|template|vite-error-overlay|marblepad-tapes)$/;
const FRAMES = /^(iframe|frame|object|embed)$/;
const URL_ATTRIBUTES = /^(src|href|poster|action)$/;
const WATCHED = {
  subtree: true,
  childList: true,
  attributes: true,
  characterData: true,
  attributeOldValue: true,
};

type FormField = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** A hash of the page's body. Only the elements that have changed, and their ancestors, are hashed again. */
export class Markup {
  hasNaN = false;
  private readonly hashes = new WeakMap<Node, number>();
  private readonly observer = new MutationObserver((records) => this.forget(records));
  /** A field's value changes with no mutation, so these are read every time. */
  private readonly fields = new Set<FormField>();

  constructor(
    private readonly secrets: Secrets,
    private readonly onFrameElement: () => void,
  ) {
    this.observer.observe(document, WATCHED);
  }

  /** The observer of the document does not see into a shadow root. */
  watch(root: ShadowRoot): void {
    this.observer.observe(root, WATCHED);
    this.forgetAbove(root);
  }

  hash(): number {
    this.forget(this.observer.takeRecords());
    const { body, title, documentElement: root } = document;
    // The root's other attributes are mostly those of extensions.
    const hash = mixText(
      body ? this.hashOf(body) : 0,
      `${title} ${root.className} ${root.getAttribute('style') ?? ''}`,
    );
    // A sum, since the set's order depends on when each field was first seen.
    let values = 0;
    for (const field of this.fields) {
      if (!field.isConnected) this.drop(field);
      else if (!this.secrets.has(field)) values = (values + this.valueOf(field)) | 0;
    }
    return mixWord(hash, values);
  }

  private valueOf(field: FormField): number {
    const hash = mixText(this.hashes.get(field) ?? 0, field.value);
    return mixWord(hash, Number((field as HTMLInputElement).checked));
  }

  private drop(field: FormField): void {
    this.fields.delete(field);
    this.forgetAbove(field);
  }

  private forget(records: MutationRecord[]): void {
    for (const { target, attributeName, oldValue, addedNodes } of records) {
      if (attributeName === 'type' && oldValue?.toLowerCase() === 'password')
        this.secrets.add(target);
      this.forgetAbove(target);
      // A node may have changed while it was out of the document, and so unobserved.
      for (const node of addedNodes) this.forgetBelow(node);
    }
  }

  private forgetAbove(changed: Node): void {
    for (
      let node: Node | null = changed;
      node;
      node = node instanceof ShadowRoot ? node.host : node.parentNode
    )
      this.hashes.delete(node);
  }

  private forgetBelow(node: Node): void {
    if (!(node instanceof Element)) return;
    this.hashes.delete(node);
    for (const inner of node.querySelectorAll('*')) this.hashes.delete(inner);
  }

  private hashOf(element: Element): number {
    let hash = this.hashes.get(element);
    if (hash !== undefined) return hash;
    const { localName, shadowRoot } = element;
    if (FRAMES.test(localName)) this.onFrameElement();
    if (/^(input|textarea|select)$/.test(localName)) this.fields.add(element as FormField);
    hash = this.mixChildren(
      mixWord(mixText(HASH_SEED, localName), this.attributesOf(element)),
      element,
    );
    if (shadowRoot) hash = this.mixChildren(hash, shadowRoot);
    this.hashes.set(element, hash);
    return hash;
  }

  private mixChildren(start: number, parent: Node): number {
    let hash = start;
    for (let child = parent.firstChild; child; child = child.nextSibling) {
      if (child instanceof Element) {
        if (!UNSEEN.test(child.localName)) hash = mixWord(hash, this.hashOf(child));
      } else if (child instanceof Text && /\S/.test(child.data))
        hash = this.mixShown(hash, child.data.trim());
    }
    return hash;
  }

  private mixShown(hash: number, text: string): number {
    this.hasNaN ||= NOT_A_NUMBER.test(text);
    return mixText(hash, text);
  }

  /** A sum, since browsers order attributes differently. */
  private attributesOf(element: Element): number {
    let sum = 0;
    for (const { name, value: written } of element.attributes) {
      // A screenshot hides the caret of each field for a moment, and leaves the attribute rewritten.
      const isFieldStyle = name === 'style' && this.fields.has(element as FormField);
      const value = isFieldStyle
        ? (element as FormField).style.cssText.replace(/ ?caret-color: transparent !important;/, '')
        : written;
      if (isFieldStyle && !value) continue;
      // React copies what is typed into this attribute.
      if (name === 'value' && this.secrets.has(element)) continue;
      const text = URL_ATTRIBUTES.test(name)
        ? sourceName(value)
        : value.replace(/url\(["']?(.*?)["']?\)/g, (_, url) => sourceName(url));
      sum = (sum + this.mixShown(mixText(HASH_SEED, name), text)) | 0;
    }
    return sum;
  }
}
