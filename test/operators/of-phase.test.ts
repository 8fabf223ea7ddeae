import { ofPhase } from 'marblepad';

import { describe, it } from 'vitest';
import { chart } from '../support/lanes.js';

describe('ofPhase', () => {
  it('keeps the phases named', () =>
    chart(
      'actions',
      () => ofPhase('press', 'hold'),
      `
      jump  p7hr
      =>
      jump  p-h-`,
    ));
});
