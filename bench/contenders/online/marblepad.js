import { frameCodec, rollback } from 'marblepad/net';
import { Subject } from 'rxjs';
import { BUTTONS, mixed } from './game.js';

export const codec = frameCodec({
  ...Object.fromEntries(BUTTONS.map((name) => [name, 'button'])),
  move: 'vector',
  look: 'vector',
  triggerL: 'axis',
  triggerR: 'axis',
});
export const game = {
  start: () => ({ hash: 0 }),
  step: (world, [first, second]) =>
    void (world.hash = mixed(world.hash, +first.pressed('A'), +second.pressed('A'))),
  clone: ({ hash }) => ({ hash }),
};

export function join({ seat, out, back, now }) {
  const [state$, message$] = [new Subject(), new Subject()];
  const link = { send: (bytes) => out.send(bytes), message$ };
  let tick = 0;
  back.onMessage = (bytes) => message$.next(bytes);
  state$
    .pipe(
      rollback(game, {
        codec,
        seats: seat ? [link, 'local'] : ['local', link],
        scheduler: { now },
      }),
    )
    .subscribe((match) => (tick = match.tick));
  return { advance: ({ state }) => state$.next(state), tick: () => tick };
}
