import { check } from '../core/support/check.js';
import type { SeededRandom } from '../core/support/seeded-random.js';
import { callOnTwins, inherited, twinsOf, type Twins } from './twins.js';

/** Far from the ids of the page's own timers, which a step may clear too. */
const FIRST_ID = 0x40000000;

interface Timer {
  readonly id: number;
  readonly due: number;
  readonly period: number | undefined;
  readonly call: () => void;
  /** Absent in the world that the timer was set in. */
  readonly twins: Twins | undefined;
}

/** All that one world of a deterministic game has besides itself: its random numbers, its time and its timers. */
export class GameRun {
  ticks = 0;
  /** In ms since `start`. */
  time = 0;
  /** The next one due is last. */
  private timers: Timer[] = [];
  private nextId = FIRST_ID;
  private firing: Timer | undefined;

  constructor(
    readonly random: SeededRandom,
    readonly epoch: number,
  ) {}

  setTimer(
    callback: (...args: never[]) => void,
    delay: unknown,
    args: never[],
    repeats: boolean,
  ): number {
    check(
      typeof callback === 'function',
      'In a deterministic game, what a timer calls',
      'a function',
      callback,
    );
    // Timers that set each other must let time pass.
    const wait = Math.max(Number(delay) | 0, repeats || this.firing ? 1 : 0);
    const id = this.nextId++;
    this.add({
      id,
      due: this.time + wait,
      period: repeats ? wait : undefined,
      call: () => callback(...args),
      twins: this.firing?.twins,
    });
    return id;
  }

  /** Returns whether the id is of the kind that this gives. */
  clearTimer(id: unknown): boolean {
    const index = this.timers.findIndex((timer) => timer.id === id);
    if (index >= 0) this.timers.splice(index, 1);
    return typeof id === 'number' && id >= FIRST_ID;
  }

  /** Fires the timers that fall due on the way. */
  advanceTo(time: number): void {
    try {
      while ((this.timers.at(-1)?.due ?? Infinity) <= time) {
        const timer = (this.firing = this.timers.pop()!);
        this.time = timer.due;
        if (timer.period) this.add({ ...timer, due: timer.due + timer.period });
        if (timer.twins) callOnTwins(timer.twins, timer.call);
        else timer.call();
      }
    } finally {
      this.firing = undefined;
      this.time = time;
    }
  }

  /** A run that goes on from here by itself. Given a world and its copy, its timers change the copy. */
  fork(world?: object, copy?: object): GameRun {
    const fork = new GameRun(this.random.clone(), this.epoch);
    fork.ticks = this.ticks;
    fork.time = this.time;
    fork.nextId = this.nextId;
    const fresh = world && copy && this.timers.length > 0 && twinsOf(world, copy);
    const made = new Map<Twins | undefined, Twins>();
    fork.timers = this.timers.map((timer) => {
      if (!fresh) return timer;
      if (!made.has(timer.twins))
        made.set(timer.twins, timer.twins ? inherited(timer.twins, fresh) : fresh);
      return { ...timer, twins: made.get(timer.twins) };
    });
    return fork;
  }

  private add(timer: Timer): void {
    this.timers.splice(this.timers.findLastIndex(({ due }) => due > timer.due) + 1, 0, timer);
  }
}
