// The game's input, as one pipe. The live game, its replays and its tests all run this.
import { assignPlayers, bind, deriveAction, held, inputMap, perPlayer } from 'marblepad';
import { priorityMerge, stick, tapedValue, threshold, ticks, vector } from 'marblepad';
import type { ActionEvent, InputMap, PlayerOptions, RawInput } from 'marblepad';
import { EMPTY, filter, identity, ignoreElements, map as mapTo, pipe, switchMap } from 'rxjs';
import { distinctUntilChanged, type Observable, type SchedulerLike } from 'rxjs';

export const map = inputMap({
  move: [
    vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }),
    vector({ up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight' }),
    vector({ up: 'PadUp', down: 'PadDown', left: 'PadLeft', right: 'PadRight' }),
    stick('PadLeftStick', { snap: 8 }),
  ],
  punch: ['KeyF', 'KeyK', 'PadWest'],
  guard: ['KeyG', 'KeyL', 'PadSouth'],
});

export const seating: PlayerOptions = {
  maxPlayers: 2,
  join: ['KeyF', 'KeyK', 'PadWest'],
  keyboardSeats: [
    ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'KeyF', 'KeyG'],
    ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight', 'KeyK', 'KeyL'],
  ],
};

// These change from outside the pipe, so they go on the tape.
export const playerMaps = [1, 2].map((player) => tapedValue(`map${player}`, map));
export const isMenuOpen = tapedValue('menu', false);

/** An operator of our own, after `held`: the action is down for its first `count` ticks only. */
export const firstTicks = (count: number) =>
  pipe(
    filter((event: ActionEvent) => event.phase !== 'change'),
    mapTo(({ phase, ticks: age = 0 }) => phase !== 'release' && age <= count),
    distinctUntilChanged(),
    mapTo((isDown) => ({ phase: isDown ? 'press' : 'release', value: isDown ? 1 : 0 })),
  );

/** One player's actions. A guard that has only just gone up is also a parry. */
export const fighterActions = (
  map$: typeof map | Observable<InputMap<keyof typeof map>>,
  tick$: Observable<unknown>,
) => pipe(bind(map$), threshold(), held(tick$), deriveAction('parry', 'guard', firstTicks(8)));

export const input = (raw$: Observable<RawInput>, clock: SchedulerLike) =>
  raw$.pipe(
    isMenuOpen.use((isOpen$) =>
      pipe(
        // The open menu takes all input, which cancels what the fighters hold.
        priorityMerge({
          menu: { priority: 1, active: isOpen$, through: ignoreElements() },
          // `identity` passes raw input on. TypeScript cannot infer its type here.
          fight: { priority: 0, through: identity<Observable<RawInput>> },
        }),
        assignPlayers({ ...seating, scheduler: clock }),
        perPlayer(
          (player, tick$) => playerMaps[player - 1].use((map$) => fighterActions(map$, tick$)),
          isOpen$.pipe(switchMap((isOpen) => (isOpen ? EMPTY : ticks(60, clock)))),
        ),
      ),
    ),
  );
