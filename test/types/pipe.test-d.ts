import * as pad from 'marblepad';
import { deterministic } from 'marblepad/determinism';
import { showPrompt } from 'marblepad/ui';
import { NEVER, pipe, type Observable, type SchedulerLike } from 'rxjs';
import { expectTypeOf, it } from 'vitest';

const map = pad.inputMap({ punch: 'KeyJ' });
const keys = pad.tapedValue('keys', map);
const input = (raw$: Observable<pad.RawInput>, clock: SchedulerLike) =>
  raw$.pipe(
    pad.assignPlayers(),
    pad.perPlayer(
      () => keys.use((map$) => pipe(pad.bind(map$), pad.threshold())),
      pad.ticks(60, clock),
    ),
  );

it('keeps the names of actions through taped values, players and counts', () => {
  const state$ = input(NEVER, new pad.GameClock());
  expectTypeOf(state$).toEqualTypeOf<Observable<pad.PlayersState<'punch'>>>();
  state$.pipe(pad.withCounts()).subscribe((state) => {
    expectTypeOf(state.player(2).ticksDown('punch')).toBeNumber();
    // @ts-expect-error a typo
    state.player(2).ticksDown('pnuch');
  });
});

it('knows what layers with only a map emit', () => {
  const merged = pad.priorityMerge({
    menu: { priority: 1, map: { accept: 'Enter' } },
    game: { priority: 0, map: NEVER as Observable<typeof map> },
  });
  (NEVER as Observable<pad.RawInput>)
    .pipe(merged)
    .subscribe(({ action }) => expectTypeOf(action).toEqualTypeOf<'accept' | 'punch'>());
});

it("knows a pipeHost's actions", () => {
  const host = pad.pipeHost(map, { clock: new pad.GameClock(), master: { menu: 'Escape' } });
  expectTypeOf(host.mapOf()).toEqualTypeOf<Observable<typeof map>>();
  showPrompt(document.body, host, 'menu');
  // @ts-expect-error a typo
  showPrompt(document.body, host, 'pnuch');
});

it("infers a deterministic game's step from its start and its input", () => {
  deterministic({
    input,
    start: () => ({ health: 1 }),
    step(world, state) {
      expectTypeOf(world).toEqualTypeOf<{ health: number }>();
      expectTypeOf(state).toEqualTypeOf<pad.PlayersState<'punch'>>();
    },
  });
  // @ts-expect-error the step is of another world
  deterministic({ start: () => ({ health: 1 }), step: (world: { mana: string }) => world });
});
