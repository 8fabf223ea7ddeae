import type { Fields } from './page-events.js';

const SHADOW = '#shadow-root';

const siblingsLike = (name: string, parent: ParentNode): Element[] =>
  [...parent.children].filter(({ localName }) => localName === name);

/** From the nearest id, with each element counted among its own kind: `#board/div:2/button:0`. */
export function pathOf(node: unknown): string | undefined {
  if (node === window) return 'window';
  if (node === document) return 'document';
  if (node instanceof ShadowRoot) return `${pathOf(node.host)}/${SHADOW}`;
  if (!(node instanceof Element) || !node.isConnected) return undefined;
  const id = node.getAttribute('id');
  if (id && document.getElementById(id) === node)
    return `#${id.replaceAll('%', '%25').replaceAll('/', '%2F')}`;
  const parent = node.parentNode!;
  return `${pathOf(parent)}/${node.localName}:${siblingsLike(node.localName, parent).indexOf(node)}`;
}

export function nodeAt(path: string): EventTarget | undefined {
  const [first, ...steps] = path.split('/');
  if (first === 'window') return window;
  let node: ParentNode | null | undefined =
    first === 'document'
      ? document
      : document.getElementById(first.slice(1).replaceAll('%2F', '/').replaceAll('%25', '%'));
  for (const step of steps) {
    const [, name, index] = /^(.*):(\d+)$/.exec(step) ?? [];
    node =
      step === SHADOW
        ? (node as Element | null)?.shadowRoot
        : node && siblingsLike(name, node)[Number(index)];
  }
  return node ?? undefined;
}

export function focusedElement(root: DocumentOrShadowRoot = document): HTMLElement | undefined {
  const focused = root.activeElement as HTMLElement | null;
  return (focused?.shadowRoot && focusedElement(focused.shadowRoot)) ?? focused ?? undefined;
}

/** Names what an event goes to: a node by its path, and another object by its kind and its number. */
export class Targets {
  private readonly names = new WeakMap<object, { target: string; index: number }>();
  private readonly counts = new Map<string, number>();
  /** Kept only in a replay, where nothing else may hold a sound until its taped end. */
  private readonly objects = new Map<string, object>();

  constructor(private readonly isReplaying: () => boolean) {}

  /** Numbers the objects of a kind in the order that the page first uses them. */
  number(kind: string, object: object): number {
    let name = this.names.get(object);
    if (name) return name.index;
    name = { target: `@${kind}`, index: this.counts.get(kind) ?? 0 };
    this.counts.set(kind, name.index + 1);
    this.names.set(object, name);
    if (this.isReplaying()) this.objects.set(`${name.target}${name.index}`, object);
    return name.index;
  }

  nameOf(target: object): Fields {
    return this.names.get(target) ?? { target: pathOf(target) ?? '' };
  }

  find({ target = '', index }: Fields): EventTarget | undefined {
    if (index === undefined) return nodeAt(String(target));
    return this.objects.get(`${target}${index}`) as EventTarget | undefined;
  }

  forget(): void {
    this.objects.clear();
  }
}
