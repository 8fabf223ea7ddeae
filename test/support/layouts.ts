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
          '<button class="control" style="height: 24px"></button>',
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
  div, .control { flex: none; box-sizing: border-box; margin: 0; }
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
