import { withChromium } from '../harness/chromium.js';
import { race } from '../harness/race.js';
import { inChromium } from '../harness/runners.js';
import { printTable, times } from '../harness/table.js';

const OURS = ['pipe', 'controller'];
const PEERS = ['excalibur', 'game-inputs', 'contro', 'pixijs-input-devices'];
const ALL = [...OURS, ...PEERS, 'floor'];
const WITH_CALLBACKS = ALL.filter((name) => name !== 'contro');

const entriesOf = (names, job, options = {}, suffix = '') =>
  names.map((contender) => ({ name: contender + suffix, contender, job, options }));

const MEASURES = [
  { name: 'Key event', entries: entriesOf(WITH_CALLBACKS, 'key-events') },
  { name: 'Idle frame', entries: entriesOf(ALL, 'frames') },
  { name: 'Busy frame', entries: entriesOf(ALL, 'frames', { isBusy: true }) },
];

async function compare(title, options) {
  const results = [];
  for (const { entries } of MEASURES) results.push(await race(entries, options));
  const fastest = results.map((result) =>
    Math.min(...PEERS.map((peer) => result[peer]?.ns ?? Infinity)),
  );
  const cell = (contender, index) => {
    const result = results[index];
    return result[contender] ? times(result[contender].ns / fastest[index]) : '—';
  };
  const head = ['', ...MEASURES.map(({ name }) => name)];
  const rowsOf = (cellOf) =>
    ALL.map((name) => [name, ...MEASURES.map((_, index) => cellOf(name, index))]);
  printTable(title, [head, ...rowsOf(cell), ['1.00 is, in ns', ...fastest.map(Math.round)]]);
  if (!options.weighs) return;
  printTable('Bytes allocated', [
    head,
    ...rowsOf((name, index) => results[index][name]?.bytes.toFixed(0) ?? '—'),
  ]);
}

export const peers = () => compare('Time against the fastest peer, in Node', { weighs: true });

export const chromium = () =>
  withChromium((browser) => compare('The same in Chromium', { start: inChromium(browser) }));

export async function bindings() {
  const names = [...OURS, 'excalibur', 'game-inputs'];
  const result = await race([
    ...entriesOf(names, 'key-events'),
    ...entriesOf(names, 'key-events', { actions: 500 }, ' many'),
  ]);
  printTable('A key event with 1,000 bindings', [
    ['', 'Against itself with 64'],
    ...names.map((name) => [name, times(result[`${name} many`].ns / result[name].ns)]),
  ]);
}
