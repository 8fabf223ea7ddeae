import { actionEvent } from '../core/events/events.js';
import { AT_REST, Snapshot, type Frame } from '../core/frames/action-state.js';
import { joinFrames } from '../core/frames/join-frames.js';
import type { ActionStatuses } from './action-statuses.js';

/** A controller whose clock is advanced from outside may never be updated, and must not keep every tick. */
const MOST_UNPOLLED = 1024;

const hasEvents = (frame: Frame): boolean =>
  frame.parts ? frame.parts.some(hasEvents) : frame.events.length > 0;

const joined = (frames: readonly Frame[]): Frame => joinFrames(frames.slice(0, -1), frames.at(-1)!);

const atRest = (): Frame => new Snapshot([], []);

/** Resuming cancels what a menu held. No tick of the game shows that, but a loop that saw the press must. */
function endings([paused, next]: readonly Frame[]): Frame {
  const ended = paused.active.filter(
    ({ action, pressed }) => pressed && (!next.pressed(action) || next.justPressed(action)),
  );
  return new Snapshot(
    ended.map(({ action }) => ({ ...AT_REST, action, justReleased: true, justCancelled: true })),
    ended.map(({ action }) => actionEvent(action, 'release', { value: 0, cancelled: 'layer' })),
  );
}

/**
 * What a loop that polls sees between ticks. A display frame may run no tick or several, so this
 * shows them as one: the edges and the motion of all, and the levels of the last.
 */
export class Polling {
  /** The last tick, or a copy of its levels. Undefined before the first. */
  private level: Frame | undefined = undefined;
  private levelHasEvents = false;
  private isLevelPaused = false;
  /** The first `count` are the ticks with events that no `update` has returned. */
  private readonly unpolled: Frame[] = [];
  private count = 0;
  /** How many of them came before this advance of the clock. */
  private earlier = 0;

  constructor(readonly statuses: ActionStatuses) {}

  add(frame: Frame, isPaused: boolean): void {
    if (this.isLevelPaused && !isPaused) {
      const ended = this.statuses.combine([this.level!, frame], endings);
      if (hasEvents(ended)) this.unpolled[this.count++] = ended;
    }
    this.isLevelPaused = isPaused;
    if (frame === this.level) return;
    this.level = frame;
    this.levelHasEvents = hasEvents(frame);
    if (this.levelHasEvents) this.unpolled[this.count++] = frame;
  }

  /** After an `update`: shows all that has happened since the last one that returned. */
  showUpdate(isPaused: boolean): void {
    this.show(0, isPaused);
  }

  /** After an advance from outside: shows the ticks of that advance. */
  showAdvance(isPaused: boolean): void {
    this.show(this.earlier, isPaused);
  }

  /** The game has been given what `showUpdate` showed. */
  clear(): void {
    this.count = this.earlier = 0;
  }

  private show(from: number, isPaused: boolean): void {
    const { statuses, unpolled, count } = this;
    if (this.level === undefined) return;
    // A pause holds from the call on, and not only from its first tick.
    if (isPaused && !this.isLevelPaused) {
      this.setLevel(statuses.combine([this.level], atRest));
      this.isLevelPaused = true;
    }
    if (from === count && this.levelHasEvents)
      this.setLevel(statuses.combine([this.level], joined));
    const { level } = this;
    const isOneTick = from === count || (from === count - 1 && unpolled[from] === level);
    statuses.show(
      isOneTick ? level : statuses.combine([...unpolled.slice(from, count), level], joined),
    );
    if (count > 2 * MOST_UNPOLLED) this.count -= unpolled.splice(0, count - MOST_UNPOLLED).length;
    this.earlier = this.count;
  }

  private setLevel(level: Frame): void {
    this.level = level;
    this.levelHasEvents = false;
  }
}
