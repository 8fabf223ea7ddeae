// Menus of random shapes, as HTML. Each control has the class `control`.
import fc from 'fast-check';

const size = (min, max) => fc.double({ min, max, noNaN: true });

const control = fc
  .record({
    kind: fc.constantFrom(...Array(8).fill('button'), 'range', 'checkbox', 'number', 'select'),
    width: size(24, 110),
    height: size(20, 44),
    grows: fc.boolean(),
  })
  .map(({ kind, width, height, grows }) => {
    const own = `class="control${grows ? ' grows' : ''}" style="width: ${width}px; height: ${height}px"`;
    if (kind === 'button') return `<button ${own}></button>`;
    return kind === 'select'
      ? `<select ${own}><option>a<option>b</select>`
      : `<input type="${kind}" ${own}>`;
  });

const box = (style, parts) => `<div style="${style}">${parts.join('')}</div>`;

/** Each puts its parts together in one way. */
const CONTAINERS = [
  (parts, { gap, align }) => box(`display: flex; gap: ${gap}px; align-items: ${align}`, parts),
  (parts, { gap, align }) =>
    box(`display: flex; flex-direction: column; gap: ${gap}px; align-items: ${align}`, parts),
  (parts, { gap, align, count }) =>
    box(
      `display: grid; grid-template-columns: repeat(${count}, max-content); gap: ${gap}px; place-items: ${align}`,
      parts,
    ),
  (parts, { gap }) =>
    box(
      `display: flex; flex-wrap: wrap; gap: ${gap}px; width: 260px; min-width: min-content`,
      parts,
    ),
  (parts, { gap }) => box(`display: flex; flex-direction: column-reverse; gap: ${gap}px`, parts),
  // A list that scrolls, with its last part as a sticky footer.
  (parts, { gap }) =>
    box(
      `display: grid; grid-auto-rows: max-content; gap: ${gap}px; max-height: 150px; width: max-content; overflow-y: auto`,
      [
        ...parts,
        box('position: sticky; bottom: 0; z-index: 1; background: #333', [
          '<button class="control" style="width: 30px; height: 24px"></button>',
        ]),
      ],
    ),
  (parts, { gap }) =>
    box(`display: flex; gap: ${gap}px; max-width: 280px; overflow-x: auto`, parts),
  (parts) => box('display: contents', parts),
  (parts) =>
    `<div><template shadowrootmode="open"><style>${STYLES}</style>${parts.slice(1).join('')}<slot></slot></template>${parts[0]}</div>`,
];

export const STYLES = `
  div, .control { flex: none; box-sizing: border-box; margin: 0; scrollbar-width: none; }
  [style*='flex-wrap'] div:not([style*='overflow']) { flex-shrink: 1; }
  .control { padding: 0; }
  .grows:focus { scale: 1.25; }`;

const options = fc.record({
  gap: fc.constantFrom(0, 0, 0.4, 8, 20),
  align: fc.constantFrom('start', 'center', 'end'),
  count: fc.integer({ min: 2, max: 4 }),
});

function containerOf(depth) {
  const part = depth === 0 ? control : fc.oneof(control, containerOf(depth - 1));
  return fc
    .tuple(
      fc.constantFrom(...CONTAINERS),
      fc.array(part, { minLength: 2, maxLength: depth ? 4 : 7, size: 'max' }),
      options,
    )
    .map(([make, parts, options]) => make(parts, options));
}

export const anyLayout = containerOf(2);

/** Runs in the page. It tries each arrow from each control that it reaches, and returns what is wrong. */
export function faultsOf(html) {
  const root = document.getElementById('menu');
  root.setHTMLUnsafe(html);
  const controlsIn = (node) =>
    [...node.querySelectorAll('*')].flatMap((each) =>
      each.shadowRoot ? controlsIn(each.shadowRoot) : each.matches('.control') ? [each] : [],
    );
  const all = controlsIn(root);
  const press = (key) => {
    const init = { key, code: key, bubbles: true, composed: true, cancelable: true };
    for (const type of ['keydown', 'keyup'])
      document.activeElement.dispatchEvent(new KeyboardEvent(type, init));
    return all.find((control) => control.matches(':focus'));
  };
  const isInView = (control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return control.getRootNode().elementFromPoint(x + width / 2, y + height / 2) === control;
  };
  const opposites = {
    ArrowUp: 'ArrowDown',
    ArrowDown: 'ArrowUp',
    ArrowLeft: 'ArrowRight',
    ArrowRight: 'ArrowLeft',
  };
  const [faults, reached] = [[], new Set([all.at(-1)])];
  for (const from of reached) {
    for (const [key, opposite] of Object.entries(opposites)) {
      from.focus();
      const to = press(key);
      if (to === from) continue;
      const name = `${key} from ${all.indexOf(from)} to ${all.indexOf(to)}`;
      const isAdjusted = /Left|Right/.test(key) && !to.matches('button, [type=checkbox]');
      reached.add(to);
      if (!isInView(to)) faults.push(`${name} is out of view`);
      if (!isAdjusted && press(opposite) !== from) faults.push(`${name} has no way back`);
    }
  }
  const missed = all.flatMap((control, at) => (reached.has(control) ? [] : `${at} is not reached`));
  return { faults: [...faults, ...missed], count: all.length };
}
