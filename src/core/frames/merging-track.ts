import { actionEvent, type ActionEvent } from '../events/events.js';
import { ActionTrack } from './action-track.js';
import { phaseBetween, type ActionLevel } from './levels.js';

const isStronger = (a: ActionLevel, b: ActionLevel): boolean =>
  a.isPressed === b.isPressed ? Math.abs(a.value) > Math.abs(b.value) : a.isPressed;

/**
 * Makes one action of several sources that share its name, as `bind` does of several keys: it is
 * down while any of them is, and the strongest gives its value.
 */
export class MergingTrack<Source> extends ActionTrack<string> {
  /** The source that last took the action from rest. */
  owner: Source | undefined = undefined;
  /** Kept only while more than the owner is involved. */
  private sources: Map<Source | undefined, ActionLevel> | undefined = undefined;

  /** What one source's event does to the action, if anything. The track must then be given that. */
  merge(event: ActionEvent, source: Source): ActionEvent | undefined {
    return source === this.owner && this.sources === undefined
      ? event
      : this.mergeSeveral(event, source);
  }

  private mergeSeveral(event: ActionEvent, source: Source): ActionEvent | undefined {
    const { action, phase, cancelled } = event;
    const before: ActionLevel = { value: 0, ...this.level, isPressed: this.isPressed };
    if (!this.sources && !before.isPressed && !before.value) {
      this.owner = source;
      return event;
    }
    if (event.delta || phase === 'hold') return event;
    const sources = (this.sources ??= new Map([[this.owner, before]]));
    const isPressed = phase === 'change' ? !!sources.get(source)?.isPressed : phase === 'press';
    let after: ActionLevel = { ...event, isPressed };
    if (isPressed || event.value) sources.set(source, after);
    else sources.delete(source);
    if (sources.size === 0) this.sources = undefined;
    else after = [...sources.values()].reduce((a, b) => (isStronger(b, a) ? b : a));
    const step = phaseBetween(before, after);
    return step && actionEvent(action, step, { ...after, cancelled });
  }
}
