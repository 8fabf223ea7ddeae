import { longPressProgress } from 'marblepad';

import { describe, it } from 'vitest';
import { chart } from '../support/lanes.js';

describe('longPressProgress', () => {
  it('fills a bar tick by tick, stops at 1 and empties at the release', () =>
    chart(
      'actions',
      (scheduler, source) => longPressProgress(10, source.tick$, scheduler),
      `
      charge  --p=============r-pr-p==B
      tick    --t-t---t---t--t-t-----t-
      =>
      charge  ----2---6---p---r------2B`,
    ));
});
