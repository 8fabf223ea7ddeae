import { isChord } from '../core/bindings/bindings.js';
import type { Prompt, PromptPart } from '../core/controls/prompt.js';
import { type ControlWords, controlWordsOf } from './control-words.js';
import { adoptStyles, element, svgElement } from './element.js';
import { type Shape, shapesOf } from './icon-art.js';
import type { Words } from './words.js';

const STYLES = `
.mp-prompt { display: inline-flex; flex-wrap: wrap; gap: 0.2em; align-items: center; vertical-align: middle; }
.mp-prompt svg { flex: none; width: var(--mp-icon-size, 1.6em); height: var(--mp-icon-size, 1.6em); overflow: visible; }
.mp-prompt kbd { box-sizing: border-box; min-width: 1.8em; padding: 0.1em 0.4em; border: 1px solid; border-bottom-width: 2px;
  border-radius: 0.3em; background: none; color: inherit; font: 600 0.85em/1.4 var(--mp-font, system-ui, sans-serif); text-align: center; }
.mp-prompt kbd:not([data-icon^='key-']) { border-bottom-width: 1px; border-radius: 1em; }
`;

export function drawShape(shape: Shape): SVGElement {
  const { colour = 'currentColor' } = shape;
  if ('path' in shape)
    return svgElement('path', {
      d: shape.path,
      stroke: colour,
      fill: shape.isFilled ? colour : 'none',
    });
  const font = {
    'font-size': shape.size,
    'font-weight': 700,
    'font-family': 'system-ui, sans-serif',
    'text-anchor': 'middle',
  };
  return svgElement(
    'text',
    { x: 12, y: 12.3 + 0.35 * shape.size, fill: colour, ...font },
    shape.text,
  );
}

function iconElement({ icon, label }: PromptPart, controls: ControlWords): Element {
  const shapes = shapesOf(icon, label);
  const made = shapes
    ? svgElement(
        'svg',
        { viewBox: '0 0 24 24', 'stroke-width': 1.5, 'stroke-linejoin': 'round' },
        ...shapes.map(drawShape),
      )
    : element('kbd', {}, controls[icon] ?? label);
  made.setAttribute('data-icon', icon);
  // The prompt around it has the name.
  made.setAttribute('aria-hidden', 'true');
  return made;
}

const separatorOf = ({ binding }: Prompt): string => (isChord(binding) ? ' + ' : ' / ');

/** The prompt's label, in the game's words. */
export const labelOf = (prompt: Prompt, { controls }: Pick<Words, 'controls'>): string =>
  prompt.parts.map(({ icon, label }) => controls[icon] ?? label).join(separatorOf(prompt));

export const adoptIconStyles = (node: Node): void => adoptStyles(node, STYLES);

/** A prompt as icons, which take the size and the colour of the text around them. */
export function promptElement(prompt: Prompt, given?: Partial<Words>): HTMLElement {
  const controls = controlWordsOf(given?.controls);
  const icons = prompt.parts.flatMap((part, index) => [
    ...(index > 0 && isChord(prompt.binding) ? ['+'] : []),
    iconElement(part, controls),
  ]);
  const label = labelOf(prompt, { controls });
  adoptIconStyles(document);
  return element(
    'span',
    { className: 'mp-prompt', role: 'img', ariaLabel: label, title: label },
    ...icons,
  );
}
