export const byId = <E extends HTMLElement = HTMLElement>(id: string): E =>
  document.getElementById(id) as E;

export const canvas = byId<HTMLCanvasElement>('arena');

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  fields: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), fields);
  made.append(...children);
  return made;
}

export const button = (label: string, onclick: () => unknown, className = ''): HTMLButtonElement =>
  element('button', { type: 'button', onclick: () => void onclick(), className }, label);

export const paragraph = (text: string, className = ''): HTMLElement =>
  element('p', { className }, text);

/** The message fades by a CSS animation, which a new element starts afresh. */
export function showMessage(text: string): void {
  byId('message').replaceChildren(paragraph(text));
}
