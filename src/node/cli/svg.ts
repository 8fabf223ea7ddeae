import { printable } from '../../core/support/result.js';
import { FORCE_OPTION, FPS_OPTION, type CliCommand } from './command.js';
import { checkOutput, openFile, writeFile } from './files.js';
import { clockTime, shortened, summarise, type LaneSummary } from './summary.js';

const LABELS = 190;
/** One slice to the pixel, so that the picture's size does not grow with the recording's. */
const PLOT = 900;
const ROW = 22;
const TOP = 30;

export const asText = (text: string): string =>
  printable(text).replace(/[<>&"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

function drawLane({ name, slices }: LaneSummary, row: number): string {
  const y = TOP + row * ROW;
  const shapes = [
    `<text x="${LABELS - 10}" y="${y + 15}" text-anchor="end">${asText(shortened(printable(name), 24))}</text>`,
    `<path d="M${LABELS} ${y + 11}h${PLOT}" stroke="#d0d7de"/>`,
  ];
  for (let start = 0, end = 1; start < PLOT; start = end++) {
    while (slices[end] === slices[start]) end++;
    if (slices[start] === 0) continue;
    const [inset, fill] = slices[start] === 2 ? [3, '#2563eb'] : [7, '#d97706'];
    shapes.push(
      `<rect x="${LABELS + start}" y="${y + inset}" width="${end - start}" height="${ROW - 2 * inset}" fill="${fill}"/>`,
    );
  }
  return shapes.join('');
}

function drawTimeline(lanes: readonly LaneSummary[], duration: number): string {
  const [width, height] = [LABELS + PLOT + 45, TOP + lanes.length * ROW + 10];
  const grid = Array.from({ length: 7 }, (_, index) => {
    const x = LABELS + (index * PLOT) / 6;
    const label = clockTime(Math.round((index * duration) / 6));
    return `<text x="${x}" y="18" text-anchor="middle" fill="#57606a">${label}</text><path d="M${x} ${TOP - 6}V${height - 6}" stroke="#eaeef2"/>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="monospace" font-size="12">
<title>Input timeline: blue is down, amber is movement</title>
<rect width="${width}" height="${height}" fill="#fff"/>
${[...grid, ...lanes.map(drawLane)].join('\n')}
</svg>
`;
}

export const svg: CliCommand = {
  operands: ['FILE', 'OUT'],
  summary: 'Draw a recording as an SVG timeline',
  options: { fps: FPS_OPTION, force: FORCE_OPTION },
  run([path, out], flags): number {
    checkOutput(out, flags, path);
    const { recording } = openFile(path, flags);
    const picture = drawTimeline(summarise(recording, PLOT), recording.duration);
    writeFile(out, (write) => write(picture));
    return 0;
  },
};
