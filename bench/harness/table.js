import { markdownTable } from 'markdown-table';

export const printTable = (title, rows) => console.log(`\n### ${title}\n\n${markdownTable(rows)}`);

export const times = (ratio) => ratio.toFixed(2);

export const kB = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;

export function duration(ns) {
  const [size, unit] = ns >= 1e6 ? [1e6, 'ms'] : ns >= 1e3 ? [1e3, 'µs'] : [1, 'ns'];
  return `${Number((ns / size).toPrecision(3))} ${unit}`;
}
