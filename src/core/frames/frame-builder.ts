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
  private touched: ActionTrack<A>[] = [];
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
    if (track.touchedFor !== this.comingTick) this.touched.push(track);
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
    const { events, touched: tracks } = this;
    const first = tracks.length;
    for (const track of this.shown) {
      if (track.touchedFor === this.comingTick || track.isAtRest) continue;
      let index = tracks.length;
      for (; index > first && tracks[index - 1].action > track.action; index--)
        tracks[index] = tracks[index - 1];
      tracks[index] = track;
    }
    this.shown = tracks;
    this.touched = [];
    this.events = [];
    this.state = new Snapshot(tracks.map(takeStatus), events);
  }
}

const takeStatus = <A extends string>(track: ActionTrack<A>): NamedStatus<A> => track.take();
