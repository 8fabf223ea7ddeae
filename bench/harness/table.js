import { markdownTable } from 'markdown-table';

export const printTable = (title, rows) => console.log(`\n### ${title}\n\n${markdownTable(rows)}`);

export const times = (ratio) => ratio.toFixed(2);

export const against = (ratio, target) =>
  `${times(ratio)} (≤ ${target}: ${ratio <= target ? 'met' : 'missed'})`;
