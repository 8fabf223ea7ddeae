import { check } from '../../core/support/check.js';
import { printable } from '../../core/support/result.js';
import type { ReplayReport } from './report.js';

/** An update would mend a replay that is `'outdated'`, and never one that has `'failed'`. */
export interface Judgement {
  readonly status: 'passed' | 'outdated' | 'failed';
  readonly lines: readonly string[];
}

const MOST_LISTED = 5;
const SUBJECTS = { drawing: 'what the page draws', state: 'what checksumOf returns' };

function listed(names: readonly string[]): string {
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : '';
  return names.slice(0, MOST_LISTED).map(printable).join(', ') + more;
}

const sentence = (names: readonly string[], text: (list: string) => string): string[] =>
  names.length > 0 ? [text(listed(names))] : [];

/** A very short name would allow nearly anything. */
export function checkAllowed(place: string, allow: unknown = []): void {
  const isList =
    Array.isArray(allow) && allow.every((name) => typeof name === 'string' && name.length > 3);
  check(isList, place, "a list of names, such as ['WebSocket']", allow);
}

/** `'WebSocket'` allows `'a WebSocket'`, and `'late script'` every one of those. */
export const notAllowed = (names: readonly string[], allow: readonly string[]): string[] =>
  names.filter((what) => !allow.some((name) => what.toLowerCase().includes(name.toLowerCase())));

function failuresOf(report: ReplayReport, allow: readonly string[]): string[] {
  const { error, loads, lostInput } = report;
  const place = error?.stack?.match(/(?:https?|file):\/\/[^\s)]+:\d+:\d+/)?.[0];
  return [
    ...(error ? [`The page threw at frame ${error.frame}: ${printable(error.message)}`] : []),
    ...(place ? [`Thrown at ${printable(place)}`] : []),
    ...sentence(notAllowed(loads.broken, allow), (list) => `The page now fails to load: ${list}.`),
    ...sentence(loads.stuck, (list) => `The replay waited in vain for: ${list}.`),
    ...sentence(
      notAllowed(report.uncovered, allow),
      (list) => `The page uses what a tape does not cover: ${list}.`,
    ),
    ...sentence(lostInput, (list) => `The page would no longer get this input: ${list}.`),
  ];
}

function differenceOf(report: ReplayReport): string[] {
  const { tapeCompares, replayCompares, difference, doesLastAgree, settings } = report;
  if (report.compared === 0) return [];
  if (tapeCompares !== replayCompares)
    return [
      `The tape's checksums are of ${SUBJECTS[tapeCompares]}, but this replay's are of ${SUBJECTS[replayCompares]}.`,
    ];
  if (!difference) return [];
  const subject = SUBJECTS[tapeCompares].replace('w', 'W');
  const end = doesLastAgree && !report.error ? ' The last frame agrees.' : '';
  return [
    `${subject} first differs at frame ${difference.frame}, ${(difference.time / 1000).toFixed(1)} s in.${end}`,
    ...sentence(settings, (list) => `Unlike this replay, the tape was made with ${list}.`),
  ];
}

function gapsOf({ compared, checks, frames, tapedFrames, isUnfinished }: ReplayReport): string[] {
  if (compared === 0) return ['The tape has no checksums, so there is nothing to compare with.'];
  if (isUnfinished && frames >= tapedFrames)
    return ['The tape is incomplete: it was cut short or damaged, so its end cannot be checked.'];
  return compared < checks ? [`The tape has only ${compared} of its ${checks} checksums.`] : [];
}

export function judge(report: ReplayReport, allow: readonly string[] = []): Judgement {
  const { loads, blindness } = report;
  const failures = failuresOf(report, allow);
  const changes = [
    ...differenceOf(report),
    ...sentence(
      [...loads.changed, ...(failures.length > 0 ? [] : loads.broken)],
      (list) => `The server's answer has changed for: ${list}.`,
    ),
    ...sentence(loads.missing, (list) => `The page no longer loads: ${list}.`),
    ...sentence(loads.added, (list) => `The page now also loads: ${list}.`),
  ];
  if (failures.length > 0) return { status: 'failed', lines: [...failures, ...changes] };
  if (blindness) return { status: 'failed', lines: [printable(blindness), ...changes] };
  const lines = [...changes, ...gapsOf(report)];
  if (lines.length > 0) return { status: 'outdated', lines };
  const allowed = sentence(report.uncovered, (list) => `Allowed, and not covered: ${list}.`);
  return {
    status: 'passed',
    lines: [`All ${report.frames} frames agree in ${SUBJECTS[report.tapeCompares]}.`, ...allowed],
  };
}
