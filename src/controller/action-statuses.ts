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
  /** The statuses that may be away from rest. */
  private readonly shown: LiveStatus[] = [];

  statusOf(action: string): ActionStatus {
    const status = ((this.statuses ??= table())[action] ??= new LiveStatus());
    status.copy(this.frame.statusOf(action));
    if (!this.shown.includes(status)) this.shown.push(status);
    return status;
  }

  /** Makes one frame of several. With several players, it does so for each. */
  combine(frames: readonly Frame[], make: (frames: readonly Frame[]) => Frame): Frame {
    return make(frames);
  }

  show(frame: Frame): void {
    const { shown, statuses } = this;
    if (frame === this.frame) return;
    this.frame = frame;
    if (!statuses) return;
    while (shown.length > 0) shown.pop()?.copy(AT_REST);
    const { active } = frame;
    for (let index = 0; index < active.length; index++) {
      const live = statuses[active[index].action];
      if (!live) continue;
      live.copy(active[index]);
      shown.push(live);
    }
  }
}
