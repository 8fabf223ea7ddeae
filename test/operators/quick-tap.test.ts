import { quickTap } from 'marblepad';

import { describe, it } from 'vitest';
import { chart } from '../support/lanes.js';

describe('quickTap', () => {
  it('fires at a release within the window, but not at exactly its end or when cancelled', () =>
    chart(
      'actions',
      (scheduler) => quickTap(4, scheduler),
      `
      dodge  -<=7r-p===r-p=B-r
      =>
      dodge  ----a------------
      a = {"interaction":"quickTap","value":-1}`,
    ));
});
