import { eventKindOf } from '../../../marbles/diagram/lane-events.js';
import { laneLabel } from '../../../marbles/diagram/layout.js';
import { printable, quote } from '../../core/support/result.js';
import { toHex } from '../../tape/hex.js';
import { FPS_OPTION, type CliCommand } from './command.js';
import { openFile } from './files.js';
import { printResult } from './progress.js';
import { clockTime, hashName, shortened, summarise, type LaneSummary } from './summary.js';

const TIMELINE_WIDTH = 48;
const KIND_NAMES = {
  raw: 'raw input',
  actions: 'action events',
  values: 'action values',
  mixed: 'mixed events',
  empty: 'no events',
};

const timelineOf = ({ slices }: LaneSummary): string =>
  Array.from(slices, (slice) => '-.#'[slice]).join('');

function table(lanes: readonly LaneSummary[]): string[] {
  const rows = lanes.map((lane) => [
    shortened(laneLabel(lane.name), 32),
    String(lane.events),
    String(lane.presses),
    clockTime(lane.heldMs),
    timelineOf(lane),
  ]);
  rows.unshift(['', 'events', 'presses', 'held', 'timeline (# down, . moved)']);
  const widths = rows[0].map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column].length), 0),
  );
  const pad = (cell: string, column: number): string =>
    column % 4 === 0 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}

export const inspect: CliCommand = {
  operands: ['FILE'],
  summary: 'Show what a recording holds, with totals and a timeline',
  options: { json: { type: 'boolean', help: 'print JSON' }, fps: FPS_OPTION },
  run([path], flags): number {
    const { format, recording, skipped } = openFile(path, flags);
    const {
      duration,
      events,
      startup,
      fps,
      rules,
      notes = {},
      checksums = [],
      incomplete = false,
    } = recording;
    const kinds = new Set<keyof typeof KIND_NAMES>();
    const lanes = summarise(recording, TIMELINE_WIDTH, (event) => kinds.add(eventKindOf(event)));
    const [kind = 'empty'] = kinds.size > 1 ? (['mixed'] as const) : kinds;
    const hashVersions = new Set<number | undefined>();
    for (const { hashVersion } of checksums) hashVersions.add(hashVersion);
    if (flags.json) {
      const totals = lanes.map((lane) => ({
        ...lane,
        slices: undefined,
        timeline: timelineOf(lane),
      }));
      const report = {
        format,
        kind,
        duration,
        events: events.length,
        incomplete,
        fps,
        rules,
        startupHex: toHex(startup),
        notes,
        checksums: checksums.length,
        // The old hash has no number, and becomes null.
        hashVersions: [...hashVersions],
        skipped,
        totals,
      };
      printResult(JSON.stringify(report, null, 2).split('\n').map(printable).join('\n'));
      return 0;
    }
    const facts = [
      [
        'kind',
        `${format}, ${KIND_NAMES[kind]}${incomplete ? ', incomplete (saved mid-run, cut short or damaged)' : ''}`,
      ],
      ['length', `${clockTime(duration)}${fps ? ` at ${fps} ticks a second` : ''}`],
      ['events', events.length],
      ['checksums', [checksums.length, ...[...hashVersions].map(hashName)].join(', ')],
      ...(rules
        ? [['rules', `${rules}: it replays under the defaults from before format version 3`]]
        : []),
      ['startup', `${startup.length} bytes`],
      ...Object.entries(notes).map(([name, text]) => ['note', `${quote(name)}: ${quote(text)}`]),
      ...skipped.map((part) => ['not read', part]),
    ];
    const lines = facts.map(([name, value]) => `${String(name).padEnd(11)}${value}`);
    printResult([...lines, ...(lanes.length > 0 ? ['', ...table(lanes)] : [])].join('\n'));
    return 0;
  },
};
