import { timeOfTick } from '../../src/core/frames/tick-time.js';
import type { Command } from '../../src/tape/command-codec.js';
import { commandOfEvent, eventOfCommand } from '../../src/tape/commands.js';
import type { Timed } from './types.js';

/** The display that drives a controller with `fps: 'variable'`. */
const FPS = 60;

const TICK = /* @__PURE__ */ eventOfCommand({ type: 'tick' });

export const isTickCommand = ({ event }: Timed): boolean => event.id === TICK.id;

export function isStateChange({ event }: Timed): boolean {
  const type = commandOfEvent(event)?.type;
  return type === 'enter' || type === 'leave';
}

/**
 * Stands in for a controller's live code: it enters and leaves states as the game's handlers would,
 * and with a variable step it sends the ticks. The commands go on the tape, as they do live.
 */
export class Director {
  private readonly changes: Timed[] = [];
  private nextTick = Infinity;

  /** `entered` are the states that the controller is in at `time`. */
  constructor(
    private entered: readonly string[],
    time: number,
    sendsTicks: boolean,
  ) {
    if (sendsTicks) this.nextTick = Math.round((time * FPS) / 1000) + 1;
  }

  get dueAt(): number {
    return Math.min(this.changes[0]?.time ?? Infinity, this.tickAt);
  }

  private get tickAt(): number {
    return this.nextTick < Infinity ? timeOfTick(this.nextTick, FPS) : Infinity;
  }

  /** Call it after each tick, with the states that the world asks for. */
  follow(wanted: readonly string[], time: number): void {
    const { entered } = this;
    const send = (command: Command): unknown =>
      this.changes.push({ time: Math.floor(time) + 1, event: eventOfCommand(command) });
    for (const state of entered) if (!wanted.includes(state)) send({ type: 'leave', state });
    for (const state of wanted) if (!entered.includes(state)) send({ type: 'enter', state });
    if (this.changes.length > 0) this.entered = [...wanted];
  }

  take(): Timed {
    const time = this.tickAt;
    if (this.changes[0]?.time <= time) return this.changes.shift()!;
    this.nextTick++;
    return { time, event: TICK };
  }
}

/** The states that these events leave entered. */
export function enteredAfter(events: readonly Timed[]): string[] {
  const entered = new Set<string>();
  for (const timed of events) {
    const command = isTickCommand(timed) ? undefined : commandOfEvent(timed.event);
    if (command?.type === 'enter') entered.add(command.state);
    else if (command?.type === 'leave') entered.delete(command.state);
  }
  return [...entered];
}
