import { toggle } from 'marblepad';
import { map } from 'rxjs';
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

  it('toggles only the listed actions, and cancels one that joins or leaves the list', () =>
    chart(
      'actions',
      (_, { tick$ }) =>
        toggle(undefined, { actions: tick$.pipe(map((n) => (n === 1 ? ['aim'] : []))) }),
      `
      aim    -p===r-pr-pr-p===r-pr
      jump   ------pr-------------
      tick   ---t-----------t-----
      =>
      aim    -p=R---p==r--p=R---pr
      jump   ------pr-------------`,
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
