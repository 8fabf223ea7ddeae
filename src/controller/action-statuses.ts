import {
  AT_REST,
  Snapshot,
  ZERO,
  type ActionStatus,
  type Frame,
} from '../core/frames/action-state.js';
import { table, type Table } from '../core/support/table.js';

/** An action's status that each tick changes in place. */
class LiveStatus implements ActionStatus {
  pressed = false;
  justPressed = false;
  justReleased = false;
  justCancelled = false;
  value = 0;
  vector = ZERO;
  delta = ZERO;

  copy(from: ActionStatus): void {
    this.pressed = from.pressed;
    this.justPressed = from.justPressed;
    this.justReleased = from.justReleased;
    this.justCancelled = from.justCancelled;
    this.value = from.value;
    this.vector = from.vector;
    this.delta = from.delta;
  }
}

/** The latest frame, and the statuses that `controller.action` has given out, which follow it. */
export class ActionStatuses {
  frame: Frame = new Snapshot<string>([], []);
  private statuses: Table<LiveStatus> | undefined;
  /** The first `count` are the statuses that may be away from rest. */
  private shown: LiveStatus[] = [];
  private count = 0;
  /** The list before `shown`, which the next frame reuses. */
  private spare: LiveStatus[] = [];

  statusOf(action: string): ActionStatus {
    const status = ((this.statuses ??= table())[action] ??= new LiveStatus());
    status.copy(this.frame.statusOf(action));
    if (!isAmong(status, this.shown, this.count)) this.shown[this.count++] = status;
    return status;
  }

  /** Makes one frame of several. With several players, it does so for each. */
  combine(frames: readonly Frame[], make: (frames: readonly Frame[]) => Frame): Frame {
    return make(frames);
  }

  show(frame: Frame): void {
    if (frame === this.frame) return;
    this.frame = frame;
    const { statuses, shown: before, spare: shown } = this;
    if (statuses === undefined) return;
    const { active } = frame;
    let count = 0;
    for (let index = 0; index < active.length; index++) {
      const live = statuses[active[index].action];
      if (live === undefined) continue;
      live.copy(active[index]);
      shown[count++] = live;
    }
    for (let index = 0; index < this.count; index++)
      if (!isAmong(before[index], shown, count)) before[index].copy(AT_REST);
    this.shown = shown;
    this.spare = before;
    this.count = count;
  }
}

function isAmong(status: LiveStatus, list: readonly LiveStatus[], count: number): boolean {
  for (let index = 0; index < count; index++) if (list[index] === status) return true;
  return false;
}
