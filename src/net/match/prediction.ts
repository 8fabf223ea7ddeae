import { SeatFrames } from '../frames/match-inputs.js';
import type { Rules } from '../rules.js';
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
  /** Undefined until `startAt`. */
  world!: World;
  tick = 0;
  confirmedTick = 0;
  /** The game's `isOver` holds for `world`, which may still be a wrong guess. */
  isOver = false;
  readonly effects = new EffectTracker<Effect>();
  /** The ticks after `confirmedTick`. */
  readonly unconfirmed: UnconfirmedTick<World>[] = [];

  constructor(
    private readonly rules: Rules<World, Effect>,
    private readonly machines: readonly Machine[],
    private readonly onConfirm: (tick: number, inputs: SeatFrames, world: World) => void,
  ) {}

  /** The last tick of which everyone's input is known. */
  get knownUntil(): number {
    let tick = Infinity;
    for (const { knownUntil } of this.machines) tick = Math.min(tick, knownUntil);
    return tick;
  }

  get confirmedWorld(): World {
    return this.unconfirmed.length > 0 ? this.unconfirmed[0].before! : this.world;
  }

  startAt(tick: number, world: World): void {
    this.tick = this.confirmedTick = tick;
    this.setWorld(world);
  }

  /** Runs up to that tick, or to the end of the game. Call `rollBack` first if input has arrived. */
  runUntil(tick: number): void {
    while (this.tick < tick && !this.isOver) this.run();
  }

  /** Runs again from the first mispredicted tick, if any. Returns how many ticks it ran. */
  rollBack(): number {
    const { unconfirmed, tick } = this;
    const wrong = unconfirmed.findIndex(
      ({ inputs }, index) => !this.isCorrect(inputs, this.confirmedTick + 1 + index),
    );
    const redone = wrong < 0 ? [] : unconfirmed.splice(wrong);
    if (wrong >= 0) this.setWorld(redone[0].before!);
    this.tick -= redone.length;
    this.confirm();
    this.runUntil(tick);
    return redone.length;
  }

  private setWorld(world: World): void {
    this.world = world;
    this.isOver = !!this.rules.game.isOver?.(world);
  }

  private run(): void {
    const { rules, world } = this;
    const { game } = rules;
    const tick = ++this.tick;
    const inputs = new SeatFrames();
    for (const machine of this.machines)
      machine.framesAt(tick).forEach((frame, index) => (inputs[machine.seats[index]] = frame));
    this.unconfirmed.push({
      inputs,
      before: tick > this.knownUntil ? game.clone!(world) : undefined,
    });
    this.setWorld(rules.step(world, inputs, tick));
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
      this.onConfirm(this.confirmedTick, inputs, this.confirmedWorld);
    }
  }
}
