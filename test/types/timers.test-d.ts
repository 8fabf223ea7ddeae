import { advanceTimers, createTimers, setTimer, unseeded } from 'marblepad/determinism';
import { expectTypeOf, it } from 'vitest';

it("holds a timer's payload to the type of its timers", () => {
  const timers = createTimers<'spawn' | { damage: number }>();
  setTimer(timers, 1, { damage: 3 });
  // @ts-expect-error It is misspelt.
  setTimer(timers, 1, 'spwan');
  advanceTimers(timers, 1, (payload) =>
    expectTypeOf(payload).toEqualTypeOf<'spawn' | { damage: number }>(),
  );
  expectTypeOf(unseeded(() => 5)).toBeNumber();
});
