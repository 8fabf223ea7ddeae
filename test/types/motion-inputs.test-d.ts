import * as pad from 'marblepad';
import type { SeatInput } from 'marblepad/net';
import type { Observable } from 'rxjs';
import { expectTypeOf, it } from 'vitest';

type Action = 'move' | 'punch';
declare const state: pad.PlayersState<Action | 'kick'>;
declare const online: SeatInput<Action>;
declare const action$: Observable<pad.ActionEvent<Action>>;
const clock = new pad.GameClock();
const list = {
  fireball: { steps: [2, 3, 6, 'punch'], window: 15 },
  boom: { steps: [{ charge: 4, for: 45 }, 6, 'punch'], gap: 10 },
} as const;
const moves = pad.motionInputs(list, { direction: 'move' });
const history: pad.MotionHistory = moves.start();

it('gives the names of the moves, for local and online input', () => {
  type Name = 'fireball' | 'boom';
  expectTypeOf(moves.step(history, state.player(1), 'left')).toEqualTypeOf<Name | undefined>();
  moves.step(history, online, 'right', (move) => !!expectTypeOf(move).toEqualTypeOf<Name>());
  action$.pipe(pad.sequences(list, clock, { direction: 'move', facing: 'left' }));
});

it('refuses a misspelt action', () => {
  const combo = pad.motionInputs({ a: { steps: ['move', 'punch', 'pnuch'], gap: 9 } });
  // @ts-expect-error no such action
  combo.step(history, online);
  // @ts-expect-error no such action
  pad.motionInputs({ a: { steps: [{ charge: 'pnuch', for: 9 }] } }).step(history, state);
  // @ts-expect-error no such action
  pad.motionInputs(list, { direction: 'mvoe' }).step(history, state);
  // @ts-expect-error no such action
  action$.pipe(pad.sequences({ a: { steps: [{ charge: 'pnuch', for: 9 }] } }, clock));
});
