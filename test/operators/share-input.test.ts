import { shareInput } from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
import { of, retry, Subject, take } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { collect, key } from '../support/lanes.js';

describe('shareInput', () => {
  it('tells a late subscriber what is connected and held, and no press that has ended', () =>
    marbleTest(({ raw, expectLanes, expectSubscriptions }) => {
      const source = raw(`
        pad0          p---------
        pad1          pr--------
        KeyJ          -pr-------
        KeyW          ---p====r-
        KeyA          --p=======
        PadLeftStick  -←-→------
        MouseMove     --a-------
        a = [1, 1]`);
      const shared = source.pipe(shareInput());
      const early = shared.subscribe();
      expectLanes(shared, '-----^----!').toBe(
        `
        pad0          -----p----
        PadLeftStick  -----→----
        KeyA          -----p====
        KeyW          -----p==r-`,
        { ordered: true },
      );
      expectSubscriptions(source.subscriptions).toBe('^');
      expect(early.closed).toBe(false);
    }));

  it('tells of a held action with a press, and of a light touch with a change', () =>
    marbleTest(({ actions, expectLanes }) => {
      const shared = actions(`
        fire   -p7a
        steer  -b--
        a = {"phase":"hold","value":0.7,"ticks":3}
        b = 0.3 blur`).pipe(shareInput());
      shared.subscribe();
      expectLanes(shared, '-----^').toBe(`
        fire   -----a
        steer  -----b
        a = press 0.7; b = change 0.3`);
    }));

  it('lets go of the source with the last subscriber, and forgets what it held', () =>
    marbleTest(({ raw, expectLanes, expectSubscriptions }) => {
      const source = raw('KeyW -p-------r');
      const shared = source.pipe(shareInput());
      expectLanes(shared, '^--!').toBe('KeyW -p');
      expectLanes(shared, '--^-!').toBe('KeyW --p');
      expectLanes(shared, '------^---!').toBe('KeyW ---------r');
      expectSubscriptions(source.subscriptions).toBe(['^---!', '------^---!']);
    }));

  it('gives all subscribers one order when one of them injects input', () => {
    const source = new Subject();
    const shared = source.pipe(shareInput());
    shared.pipe(take(1)).subscribe(() => source.next(key('KeyB')));
    const seen = collect(shared);
    source.next(key('KeyA'));
    expect(seen).toEqual([key('KeyA'), key('KeyB')]);
  });

  it('tells someone who joins during a press of it once', () => {
    const source = new Subject();
    const shared = source.pipe(shareInput());
    let seen;
    shared.subscribe(() => (seen ??= collect(shared)));
    source.next(key('KeyA'));
    source.next(key('KeyA', 0));
    expect(seen).toEqual([key('KeyA'), key('KeyA', 0)]);
  });

  it('starts afresh after an error or a completion', () =>
    marbleTest(({ cold, expectObservable }) => {
      expectObservable(cold('-a#').pipe(shareInput(), retry(1))).toBe('-a-a#');
      const shared = of(null, 7).pipe(shareInput());
      expect([collect(shared), collect(shared)]).toEqual([
        [null, 7],
        [null, 7],
      ]);
    }));
});
