// Plays runs, and records each one.
import { Replay, TapeLibrary } from 'marblepad';
import type { RawInput, Recording, StoredTape } from 'marblepad';
import { Subject } from 'rxjs';
import { controller } from '../input/controller.js';
import { FPS, leavers } from '../input/maps.js';
import { showMessage } from '../page.js';
import { newStartup, simulation } from './simulation.js';
import { isOver, step, type Input, type World } from './world.js';

export type GameReplay = Replay<RawInput, Input, World>;

export const library = new TapeLibrary({ name: 'gem-run-tapes' });
export const ended$ = new Subject<void>();

export const run: {
  world: World;
  isOn: boolean;
  tape?: StoredTape<RawInput>;
  /** Why the tape has stopped, if it has. */
  tapeError?: Error;
  ghost?: { readonly replay: GameReplay; readonly ticks: number };
} = { world: simulation.start(newStartup()), isOn: false };

/** A ghost's run gives the seed, so that both chase the same gems. */
export function startRun(ghost?: { recording: Recording<RawInput>; ticks: number }): void {
  const startup = ghost?.recording.startup ?? newStartup();
  const onError = (error: Error): void => {
    run.tapeError = error;
    showMessage(`This run is not saved: ${error.message}`);
  };
  run.isOn = true;
  run.tapeError = undefined;
  run.world = simulation.start(startup);
  run.ghost?.replay.dispose();
  run.ghost = ghost && { replay: new Replay(ghost.recording, simulation), ticks: ghost.ticks };
  run.tape = controller.record(library.create({ startup, fps: FPS, onError }));
  run.tape.checksum(0, run.world);
}

export function endRun(): void {
  run.isOn = false;
  run.tape?.checksum(run.world.tick, run.world);
  controller.stop();
  ended$.next();
}

controller.player$.subscribe(({ type, player }) => {
  if (type === 'left' && run.isOn) leavers.send(controller, player);
});

controller.onTick((input, tick) => {
  const { world, ghost, tape } = run;
  if (ghost && tick <= ghost.ticks) ghost.replay.step();
  step(world, input);
  if (tick % 30 === 0) tape?.checksum(tick, world);

  if (isOver(world)) endRun();
});
