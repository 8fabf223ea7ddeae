import { actionState, withCounts } from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
import { map } from 'rxjs';
import { it } from 'vitest';

it('counts the ticks that an action is down, and the presses in each', () =>
  marbleTest(({ actions, expectObservable }) => {
    const action$ = actions(`
      jump  -p=======rp-rprp--r--
      tick  ---t--t--t-t-----t--t`);
    const counts$ = action$.pipe(
      actionState(action$.tick$),
      withCounts(),
      map((state) => `${state.ticksDown('jump')} ${state.pressCount('jump')}`),
    );
    expectObservable(counts$).toBe('---a--b--c-a-----d--e', {
      a: '1 1',
      b: '2 0',
      c: '3 0',
      d: '1 2',
      e: '0 0',
    });
  }));
