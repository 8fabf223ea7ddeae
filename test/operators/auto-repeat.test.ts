import { autoRepeat } from 'marblepad';

import { describe, it } from 'vitest';
import { chart } from '../support/lanes.js';

describe('autoRepeat', () => {
  it('fires at the press, after 400 ms, and then every 100 ms', () =>
    chart(
      'actions',
      (scheduler) => autoRepeat(scheduler),
      `
      down  p 399ms - 99ms - 99ms - 98ms r
      =>
      down  a 399ms a 99ms a 99ms a
      a = {"interaction":"autoRepeat","value":1}`,
    ));

  it('repeats at the instant of the release, and stops at a cancellation', () =>
    chart(
      'actions',
      (scheduler) => autoRepeat(scheduler, { delay: 4, interval: 2 }),
      `
      down  p=====r-p==L----
      =>
      down  x---x-x-x-------`,
    ));
});
