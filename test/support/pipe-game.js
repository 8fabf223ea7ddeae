// The game of the frozen samples `pipe-v3` and `match-v3`. A change here breaks their checksums.
import * as pad from 'marblepad';
import { frameCodec } from 'marblepad/net';
import { EMPTY, pipe, switchMap } from 'rxjs';

export const map = pad.inputMap({ punch: ['KeyF', 'KeyK'] });
export const players = { maxPlayers: 2, keyboardSeats: [['KeyF'], ['KeyK']] };
export const maps = [1, 2].map((number) => pad.tapedValue(`map${number}`, map));
export const isRunning = pad.tapedValue('running', true);
export const codec = frameCodec({ punch: 'button' });

export const game = {
  input: (raw$, clock) =>
    raw$.pipe(
      isRunning.use((running$) =>
        pipe(
          pad.assignPlayers(players),
          pad.perPlayer(
            (number) => maps[number - 1].use((map$) => pipe(pad.bind(map$), pad.threshold())),
            running$.pipe(switchMap((running) => (running ? pad.ticks(60, clock) : EMPTY))),
          ),
        ),
      ),
    ),
  start: () => ({ punches: [0, 0], time: 0 }),
  step(world, state, tick, ms) {
    world.time += ms;
    for (const number of state.players)
      if (state.player(number).justPressed('punch')) world.punches[number - 1]++;
  },
  clone: (world) => structuredClone(world),
};
