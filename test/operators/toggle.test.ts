import { toggle } from 'marblepad';

import { describe, it } from 'vitest';
import { chart } from '../support/lanes.js';

describe('toggle', () => {
  it('switches at each press, for each action apart, and stays through a cancellation', () =>
    chart(
      'actions',
      () => toggle(),
      `
      crouch  -p7r-pr-pB-
      light   --pr-------
      =>
      crouch  -a===b--a==
      light   --a========
      a = press 1; b = release 0`,
    ));

  it('switches everything off at a reset', () =>
    chart(
      'actions',
      (_, source) => toggle(source.tick$),
      `
      crouch  -pr---pr
      tick    ----tt--
      =>
      crouch  -p==r-p=`,
    ));
});
