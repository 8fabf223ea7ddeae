import type { ReplayReport } from '../../page/replay/report.js';
import { judge } from '../../page/replay/verdict.js';

export interface Notice {
  readonly text: string;
  readonly isWarning?: boolean;
  /** It has a button that starts a new run. */
  readonly offersFreshStart?: boolean;
}

/** What to say once the page has come back under new code. `unsent` are the requests that were not repeated. */
export function returnNotice(
  report: ReplayReport,
  allow: readonly string[],
  unsent: readonly string[],
): Notice {
  // New assets and new loads are what an edit is for.
  const loads = { ...report.loads, changed: [], missing: [], added: [] };
  const { status, lines } = judge({ ...report, loads }, allow);
  const requests =
    unsent.length > 0 ? [`Not sent again, and so failed: ${[...new Set(unsent)].join(', ')}.`] : [];
  if (status === 'passed')
    return { text: ['Back where you were.', ...requests].join('\n'), offersFreshStart: true };
  const heading = report.error
    ? 'The new code crashed on your input.'
    : status === 'failed'
      ? 'This may not be where you were.'
      : report.replayCompares === 'state'
        ? 'The new code took the game elsewhere.'
        : 'The new code took the game elsewhere, or changed how it looks.';
  return {
    text: [heading, ...lines, ...requests].join('\n'),
    isWarning: true,
    offersFreshStart: true,
  };
}
