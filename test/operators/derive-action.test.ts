import { actionState, deriveAction, longPress, multiTap, toggle } from 'marblepad';
import { debounceTime, map, pipe } from 'rxjs';
import { describe, it } from 'vitest';
import { chart } from '../support/lanes.js';

describe('deriveAction', () => {
  it('makes a double tap an action, after the press that caused it', () =>
    chart(
      'actions',
      (scheduler) => deriveAction('dash', 'steer', multiTap(2, 5, scheduler)),
      `
      steer  <r<r|
      jump   prpr|
      =>
      steer  prp   r|
      dash   --(ab)-|
      jump   pr(.p)r|
      a = press -1; b = release 0`,
      { ordered: true },
    ));

  it('shows in the state of the next tick', () =>
    chart(
      'actions',
      (scheduler, source) =>
        pipe(deriveAction('slam', 'move', longPress(2, scheduler)), actionState(source.tick$)),
      `
      move  ↓====
      tick  -t--t
      =>
      move  -p---
      slam  ----(ab)
      a = press [0, 1]; b = release [0, 0]`,
    ));

  it('keeps the phases of a toggle', () =>
    chart(
      'actions',
      () => deriveAction('crouching', ['crouch', 'duck'], toggle()),
      `
      crouch     pr-pr
      =>
      crouch     pr-pr
      crouching  p==r-`,
    ));

  it("takes a user's own operator, whatever it emits", () =>
    chart(
      'actions',
      (scheduler) =>
        deriveAction(
          'idle',
          'walk',
          pipe(
            debounceTime(3, scheduler),
            map(() => null),
          ),
        ),
      `
      walk  pr------|
      =>
      walk  pr---   ---|
      idle  ----(pr)---|`,
    ));
});
