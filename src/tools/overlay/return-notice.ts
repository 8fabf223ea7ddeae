import type { ReplayReport } from '../../page/replay/report.js';
import { judge, type Judgement } from '../../page/replay/verdict.js';

export interface Notice {
  readonly text: string;
  readonly isWarning?: boolean;
  /** It has a button that starts a new run. */
  readonly offersFreshStart?: boolean;
}

function headingOf(
  { error, loads, replayCompares }: ReplayReport,
  status: Judgement['status'],
): string {
  if (loads.broken.length > 0) return 'The new code did not load. Mend it, and you will be back.';
  if (error) return 'The new code crashed on your input.';
  if (status === 'failed') return 'This may not be where you were.';
  return `The new code took the game elsewhere${replayCompares === 'drawing' ? ', or changed how it looks' : ''}.`;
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
  const heading = headingOf(report, status);
  return {
    text: [heading, ...lines, ...requests].join('\n'),
    isWarning: true,
    offersFreshStart: true,
  };
}
