import { actionState, bindControls, inputMap, threshold, whenAll } from 'marblepad';
import { map, pipe } from 'rxjs';
import { describe, it } from 'vitest';
import { chart } from '../support/lanes.js';

const fires = (conditions, text) =>
  chart(
    'raw',
    (_, { tick$ }) =>
      pipe(
        bindControls(inputMap({ aim: 'KeyE' })),
        threshold(),
        actionState(tick$),
        whenAll(conditions),
        map(() => ({ action: 'fired' })),
      ),
    text,
  );

describe('whenAll', () => {
  it('fires when Shift is held and the left button is pressed', () =>
    fires(
      { Shift: 'held', MouseLeft: 'justPressed' },
      `
      ShiftRight  ---p========
      MouseLeft   pr---p======
      tick        --t-t--t--t-
      =>
      fired       -------x----`,
    ));

  it('mixes actions with controls, and takes no cancellation for a release', () =>
    fires(
      { aim: 'held', MouseLeft: 'released' },
      `
      KeyE       p==========
      MouseLeft  p==r-p=L---
      tick       --t-t-t-t-t
      =>
      fired      ----x------`,
    ));
});
