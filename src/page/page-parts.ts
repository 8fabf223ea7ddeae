import type { EventGate } from './event-gate.js';
import type { Loads } from './loads.js';
import type { PageRun } from './page-run.js';
import type { Surfaces } from './surfaces.js';

/** What each file in `apis` is given to take its API over. */
export interface PageParts {
  readonly page: PageRun;
  readonly loads: Loads;
  readonly gate: EventGate;
  readonly surfaces: Surfaces;
}

/** The global function through which a rewritten `import()` goes. */
export const IMPORT_HOOK = '__marblepadImport';
