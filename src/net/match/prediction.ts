import type { Game } from '../../game/game.js';
import { SeatFrames } from '../frames/match-inputs.js';
import { EffectTracker } from './effect-tracker.js';
import type { Machine } from './machine.js';

/** A tick that has been run and is not yet confirmed. */
interface UnconfirmedTick<World> {
  readonly inputs: SeatFrames;
  /** The world before it, unless its input was all real. */
  readonly before: World | undefined;
}

/** The world, run ahead on predicted input, and run again from the first tick at which a prediction proves wrong. */
export class Prediction<World, Effect> {
  tick = 0;
  confirmedTick = 0;
  readonly effects = new EffectTracker<Effect>();
  /** The ticks after `confirmedTick`. */
  readonly unconfirmed: UnconfirmedTick<World>[] = [];

  constructor(
    private readonly game: Game<World, never, Effect>,
    public world: World,
    private readonly machines: readonly Machine[],
    private readonly step: (world: World, inputs: SeatFrames, tick: number) => World,
    private readonly onConfirm: (tick: number, inputs: SeatFrames, world: World) => void,
  ) {}

  /** The last tick of which everyone's input is known. */
  get knownUntil(): number {
    let tick = Infinity;
    for (const { knownUntil } of this.machines) tick = Math.min(tick, knownUntil);
    return tick;
  }

  /** Runs again from the first mispredicted tick, if any. Returns how many ticks it ran. */
  rollBack(): number {
    const { unconfirmed, tick } = this;
    const wrong = unconfirmed.findIndex(
      ({ inputs }, index) => !this.isCorrect(inputs, this.confirmedTick + 1 + index),
    );
    const redone = wrong < 0 ? [] : unconfirmed.splice(wrong);
    if (wrong >= 0) this.world = redone[0].before!;
    this.tick -= redone.length;
    this.confirm();
    while (this.tick < tick) this.run();
    return redone.length;
  }

  /** Runs the next tick. Call `rollBack` first if input has arrived. */
  run(): void {
    const { game, world } = this;
    const tick = ++this.tick;
    const inputs = new SeatFrames();
    for (const machine of this.machines)
      machine.framesAt(tick).forEach((frame, index) => (inputs[machine.seats[index]] = frame));
    this.unconfirmed.push({
      inputs,
      before: tick > this.knownUntil ? game.clone!(world) : undefined,
    });
    this.world = this.step(world, inputs, tick);
    if (game.effectsOf) this.effects.record(tick, game.effectsOf(this.world));
    this.confirm();
  }

  private isCorrect(inputs: SeatFrames, tick: number): boolean {
    for (const machine of this.machines) {
      const frames = machine.framesAt(tick);
      for (let index = 0; index < frames.length; index++)
        if (frames[index] !== inputs[machine.seats[index]]) return false;
    }
    return true;
  }

  private confirm(): void {
    const last = Math.min(this.tick, this.knownUntil);
    while (this.confirmedTick < last) {
      const { inputs } = this.unconfirmed.shift()!;
      this.effects.confirm(++this.confirmedTick);
      const after = this.unconfirmed.length > 0 ? this.unconfirmed[0].before! : this.world;
      this.onConfirm(this.confirmedTick, inputs, after);
    }
  }
}
