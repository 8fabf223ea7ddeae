import type { ActionEvent } from '../events/events.js';
import { table } from '../support/table.js';
import { Snapshot, type NamedStatus } from './action-state.js';
import { ActionTrack } from './action-track.js';

/** The state machine behind `actionState`: gathers events, and makes a snapshot of them per tick. */
export class FrameBuilder<A extends string> {
  state = new Snapshot<A>([], []);
  /** What has come since the last tick. */
  events: ActionEvent<A>[] = [];
  comingTick = 1;
  /** The first `count` are the tracks with events since the last tick. */
  private touched: ActionTrack<A>[] = [];
  private count = 0;
  /** It starts with the tracks of `state.active`. The two lists swap at each tick, so neither is allocated again. */
  private shown: ActionTrack<A>[] = [];
  private readonly tracks = table<ActionTrack<A>>();

  get hasUnseenInput(): boolean {
    return this.events.length > 0;
  }

  /** A caller that caches the action's track passes it, to save a lookup for each event. */
  add(
    event: ActionEvent<A>,
    track = (this.tracks[event.action] ??= new ActionTrack(event.action)),
  ): void {
    if (track.touchedFor !== this.comingTick) this.touched[this.count++] = track;
    track.apply(event, this.comingTick);
    this.events.push(event);
  }

  tick(): Snapshot<A> {
    if (this.events.length > 0 || this.state.events.length > 0) this.build();
    this.comingTick++;
    return this.state;
  }

  /** Actions with events come first, and the others by name, so that equal states are equal. */
  private build(): void {
    const { touched: tracks, shown, count: first } = this;
    let count = first;
    for (let at = 0; at < this.state.active.length; at++) {
      const track = shown[at];
      if (track.touchedFor === this.comingTick || track.isAtRest) continue;
      let index = count++;
      for (; index > first && tracks[index - 1].action > track.action; index--)
        tracks[index] = tracks[index - 1];
      tracks[index] = track;
    }
    const active = new Array<NamedStatus<A>>(count);
    for (let index = 0; index < count; index++) active[index] = tracks[index].take();
    this.state = new Snapshot(active, this.events);
    this.shown = tracks;
    this.touched = shown;
    this.count = 0;
    this.events = [];
  }
}
