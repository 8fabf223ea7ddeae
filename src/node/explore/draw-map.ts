import type { Coordinate, Place } from '../../../marbles/explore/place.js';
import { printable } from '../../core/support/result.js';
import { shortened } from '../cli/summary.js';
import { asText } from '../cli/svg.js';
import type { Found, Reached } from './protocol.js';

/** By this, a map that may be replaced is told from someone's picture. */
export const MAP_MARK = 'class="marblepad-map"';

const [WIDTH, MARGIN, TOP, GAP, CAPTION] = [960, 24, 76, 16, 20];
const MOST_PANEL_HEIGHT = 520;
/** Squares to a side of a panel, so that the file's size does not grow with the search's. */
const MOST_SQUARES = 180;
/** With more combinations of the other coordinates, all go in one panel. */
const MOST_PANELS = 12;
/** From the nearest to the furthest. They differ in lightness, and so need no colour vision. */
const SHADES = ['#cfe3f5', '#a5c9ea', '#76abdb', '#4c8bc6', '#2f6bab', '#1c4d86', '#10325c'];
const ROUTE_COLOURS = { goal: '#f59e0b', crash: '#e11d48', broken: '#c026d3' };

/** How one coordinate's values become squares. */
interface Scale {
  readonly count: number;
  squareOf(value: Coordinate): number;
}

function scaleOf(values: readonly Coordinate[]): Scale {
  const distinct = [...new Set(values)];
  const numbers = distinct
    .filter((value): value is number => Number.isFinite(value))
    .sort((a, b) => a - b);
  const isNumeric = numbers.length * 2 > distinct.length;
  const ranks = new Map(distinct.map((value, rank) => [value, rank]));
  const [least, most] = isNumeric ? [numbers[0], numbers.at(-1)!] : [0, distinct.length - 1];
  const gap = isNumeric
    ? numbers.reduce((min, value, at) => Math.min(min, value - numbers[at - 1] || min), Infinity)
    : 1;
  const count = Math.max(Math.min(Math.round((most - least) / gap) + 1, MOST_SQUARES), 1);
  return {
    count,
    squareOf(value): number {
      const position = isNumeric ? Number(value) : (ranks.get(value) ?? 0);
      const square = Math.round(((position - least) / (most - least)) * (count - 1)) || 0;
      return Math.min(Math.max(square, 0), count - 1);
    },
  };
}

const text = (x: number, y: number, words: string, attributes = ''): string =>
  `<text x="${x}" y="${y}"${attributes}>${asText(words)}</text>`;

function legendOf(furthest: number, findings: readonly Found[]): string[] {
  const kinds = [...new Set(findings.map(({ kind }) => kind))];
  const end = MARGIN + 64 + 22 * SHADES.length;
  return [
    text(MARGIN, 56, 'tick 0'),
    ...SHADES.map(
      (fill, at) =>
        `<rect x="${MARGIN + 56 + 22 * at}" y="45" width="22" height="14" fill="${fill}"/>`,
    ),
    text(end, 56, `tick ${furthest}, by the shortest way`),
    ...kinds.flatMap((kind, at) => [
      `<path d="M${end + 300 + 110 * at} 52h24" stroke="${ROUTE_COLOURS[kind]}" stroke-width="3"/>`,
      text(end + 330 + 110 * at, 56, kind),
    ]),
  ];
}

/** The first two coordinates are x and y, and each combination of the others has a panel. */
export function drawMap(
  title: string,
  places: readonly Reached[],
  findings: readonly Found[],
  names: readonly string[] = [],
): string {
  const [xs, ys] = [0, 1].map((axis) => scaleOf(places.map(([place]) => place[axis])));
  const nameOf = (axis: number): string => names[axis] ?? `place[${axis}]`;
  const restOf = (place: Place): string =>
    place
      .slice(2, names.length || undefined)
      .map((value, at) => `${nameOf(at + 2)} = ${String(value)}`)
      .join(', ');
  const byDepth = [...places].sort((a, b) => a[1] - b[1] || (a[0].join() < b[0].join() ? -1 : 1));
  const rests = [...new Set(byDepth.map(([place]) => restOf(place)))];
  const isMerged = rests.length > MOST_PANELS;
  const captions = isMerged ? [`All ${rests.length} combinations of the other coordinates`] : rests;
  const panelOf = (place: Place): number => (isMerged ? 0 : rests.indexOf(restOf(place)));

  const columns =
    captions.length > 1 && xs.count < 2.5 * ys.count ? (captions.length > 4 ? 3 : 2) : 1;
  const room = (WIDTH - 2 * MARGIN - GAP * (columns - 1)) / columns;
  const across = Math.min(room / xs.count, Math.max(MOST_PANEL_HEIGHT / ys.count, 0), 48);
  const down = ys.count === 1 ? 40 : across;
  const rowHeight = CAPTION + ys.count * down + GAP;
  const cornerOf = (panel: number): [number, number] => [
    MARGIN + (panel % columns) * (room + GAP),
    TOP + Math.floor(panel / columns) * rowHeight + CAPTION,
  ];
  const furthest = byDepth.at(-1)?.[1] ?? 0;
  const fixed = (value: number): number => Math.round(value * 10) / 10;

  const panels = captions.map((caption, panel) => {
    const [left, top] = cornerOf(panel);
    const shades = SHADES.map(() => '');
    const drawn = new Set<number>();
    for (const [place, tick] of byDepth) {
      const [x, y] = [xs.squareOf(place[0]), ys.squareOf(place[1])];
      if (panelOf(place) !== panel || drawn.has(y * xs.count + x)) continue;
      drawn.add(y * xs.count + x);
      shades[Math.floor((tick / (furthest + 1)) * SHADES.length)] += `M${x} ${y}h1v1h-1z`;
    }
    const squares = shades.map((d, at) => (d ? `<path d="${d}" fill="${SHADES[at]}"/>` : ''));
    return `${text(fixed(left), fixed(top - 6), shortened(printable(caption), Math.floor(room / 7.5)), ' fill="#57606a"')}
<g transform="translate(${fixed(left)} ${fixed(top)}) scale(${across} ${down})" shape-rendering="crispEdges"><rect width="${xs.count}" height="${ys.count}" fill="#f3f4f6"/>${squares.join('')}</g>`;
  });

  const routes = findings.map(({ kind, route }) => {
    const shown = route.filter((place) => panelOf(place) >= 0);
    const points = shown.map((place) => {
      const [left, top] = cornerOf(panelOf(place));
      return [
        fixed(left + (xs.squareOf(place[0]) + 0.5) * across),
        fixed(top + (ys.squareOf(place[1]) + 0.5) * down),
      ];
    });
    const d = points.map(
      ([x, y], at) =>
        `${at > 0 && panelOf(shown[at]) === panelOf(shown[at - 1]) ? 'L' : 'M'}${x} ${y}`,
    );
    const [x, y] = points.at(-1) ?? [];
    if (x === undefined) return '';
    const colour = ROUTE_COLOURS[kind];
    return `<path d="${d.join('')}" fill="none" stroke="${colour}" stroke-width="2" stroke-linejoin="round"/><circle cx="${x}" cy="${y}" r="6" fill="${colour}" stroke="#fff" stroke-width="2"/>`;
  });

  const axes = `${nameOf(0)} across${ys.count > 1 ? `, ${nameOf(1)} down` : ''}`;
  const heading = shortened(
    printable(`${title}: ${places.length.toLocaleString('en')} places, with ${axes}`),
    100,
  );
  const height = Math.ceil(TOP + Math.ceil(captions.length / columns) * rowHeight + 8);
  return `<svg xmlns="http://www.w3.org/2000/svg" ${MAP_MARK} width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" font-family="monospace" font-size="12">
<title>${asText(heading)}</title>
<rect width="${WIDTH}" height="${height}" fill="#fff"/>
${[text(MARGIN, 28, heading, ' font-size="14" font-weight="bold"'), ...legendOf(furthest, findings), ...panels, ...routes].join('\n')}
</svg>
`;
}
