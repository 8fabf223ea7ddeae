/** Strings become text nodes, so a name can never be markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  fields: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), fields);
  made.append(...children);
  return made;
}

export function svgElement(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

const adopted = new WeakMap<Node, Set<string>>();

/** Gives the document or shadow root that holds `node` these styles, once. */
export function adoptStyles(node: Node, styles: string): void {
  const root = (node.isConnected ? node.getRootNode() : document) as Document | ShadowRoot;
  const has = adopted.get(root) ?? new Set();
  if (has.has(styles)) return;
  adopted.set(root, has.add(styles));
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}
