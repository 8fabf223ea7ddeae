import { multiTap } from 'marblepad';

import { describe, it } from 'vitest';
import { chart } from '../support/lanes.js';

const fires = (count, text) => chart('actions', (scheduler) => multiTap(count, 5, scheduler), text);

describe('multiTap', () => {
  it('fires at the second press, and counts afresh', () =>
    fires(
      2,
      `
      right  prprprpr
      =>
      right  --a---a-
      a = {"interaction":"multiTap","value":1}`,
    ));

  it('misses at exactly the window', () =>
    fires(
      2,
      `
      right  pr---pr--pr
      =>
      right  ---------x-`,
    ));

  it('gives each gap of a triple tap its own window', () =>
    fires(
      3,
      `
      right  pr--pr--pr
      =>
      right  --------x-`,
    ));

  it('does not count a cancelled tap, or one in another direction', () =>
    fires(
      2,
      `
      right  pBpr----
      steer  <r>r>r--
      move   ↑r→r↘r↑r
      =>
      steer  ----x---
      move   ----x---`,
    ));
});
