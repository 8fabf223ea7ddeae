import type { Observable, Subscription } from 'rxjs';
import type { RawInput } from '../core/events/events.js';
import { eventsAsPlayed } from '../core/events/old-rules.js';
import {
  Cursor,
  type StreamedRecording,
  type TapeSink,
  type TimedEvent,
} from '../core/events/recording.js';
import { isTapedValue } from '../core/events/taped-values.js';
import type { Command } from '../tape/command-codec.js';
import { commandOfEvent, eventOfCommand } from '../tape/commands.js';
import { Recorder } from '../time/recorder.js';
import { termsOf, type SimulationRun } from './simulation-run.js';
import { UsableKeys } from './usable-keys.js';

/** The length of a tick that `step` makes where the tape has a variable step. */
const DEFAULT_TICK_MS = 1000 / 60;

const commandsIn = (events: readonly TimedEvent<unknown>[]): Command[] =>
  events.flatMap(({ event }) => commandOfEvent(event) ?? []);

/**
 * No handler will end a capture or a pause that the tape is in, so these commands do. The states
 * that were entered or left for the pause go back to what the last tick had.
 */
function commandsToResume(seen: readonly Command[], unseen: readonly Command[]): Command[] {
  let isPaused = false;
  let isBlocked = false;
  const enteredAfter = (commands: readonly Command[]): Set<string> => {
    const entered = new Set(['game']);
    for (const command of commands) {
      const { type } = command;
      if (type === 'enter') entered.add(command.state);
      if (type === 'leave' || type === 'remove') entered.delete(command.state);
      if (type === 'begin') isPaused = command.isPaused;
      if (type === 'pause' || type === 'resume') isPaused = type === 'pause';
      if (type === 'players') isBlocked ||= command.order.type === 'block';
      // With several players, captures can overlap. Ending one that is over does no harm.
      isBlocked ||= type === 'block';
    }
    return entered;
  };
  const before = enteredAfter(seen);
  const now = enteredAfter([...seen, ...unseen]);
  const changes = (type: 'enter' | 'leave', from: Set<string>, to: Set<string>): Command[] =>
    [...from].filter((state) => !to.has(state)).map((state) => ({ type, state }));
  const resumption: Command[] = [
    ...changes('leave', now, before),
    ...changes('enter', before, now),
    { type: 'resume' },
  ];
  return [...(isBlocked ? [{ type: 'unblock' } as const] : []), ...(isPaused ? resumption : [])];
}

/** Live input in the place of a run's recording, from the point that the run has reached. */
export class Takeover<Event> {
  /** The recording up to the takeover, and the live input since. */
  readonly events: TimedEvent<Event>[];
  private readonly recorder: Recorder<Event> | undefined;
  private readonly subscription: Subscription;
  /** With a variable step, ticks are commands. They are made here unless the live input has them. */
  private makesTicks: boolean;
  /** The rules that the world began under. The first event carries them, for `deterministic`. */
  private readonly rules: number | undefined;

  constructor(
    private readonly run: SimulationRun<Event, unknown, undefined>,
    recording: StreamedRecording<Event>,
    live$: Observable<Event>,
    sink: TapeSink<Event> | undefined,
  ) {
    const { playhead, clock } = run;
    const past = new Cursor(eventsAsPlayed(recording));
    const first = commandOfEvent(past.coming?.event);
    this.makesTicks = first?.type === 'prime' && first.fps === 'variable';
    // A controller's tape starts with its bindings, and a tick is followed by its handlers' commands.
    const belongsToThisTick = (timed?: TimedEvent<Event>): boolean =>
      !!first && timed?.time === clock.now() && commandOfEvent(timed.event)?.type !== 'tick';
    while (belongsToThisTick(playhead.events.coming)) run.input.next(playhead.events.take().event);
    this.rules = termsOf(recording).rules;
    this.events = Array.from({ length: playhead.events.index }, () => past.take());
    const [opening] = this.events;
    if (opening) this.events[0] = { ...opening, event: this.withRules(opening.event) };
    this.recorder = sink && new Recorder(sink, clock, this.events);
    const seen = this.events.slice(0, run.indexAtTick);
    const unseen = this.events.slice(run.indexAtTick);
    // What was held is cancelled, and a taped value stays as it is.
    for (const event of playhead.stop('playback'))
      if (!isTapedValue(event as RawInput)) this.deliver(event);
    for (const command of commandsToResume(commandsIn(seen), commandsIn(unseen)))
      this.sendCommand(command);
    const keys = first?.type === 'prime' ? new UsableKeys() : undefined;
    for (const { event } of this.events) keys?.accepts(event);
    this.subscription = live$.subscribe((event) => {
      this.makesTicks &&= commandOfEvent(event)?.type !== 'tick';
      if (keys?.accepts(event) ?? true) this.deliver(event);
    });
  }

  /** Moves on by one display frame. Returns whether that made a tick of a variable step. */
  advanceBy(ms = this.makesTicks ? DEFAULT_TICK_MS : 0): boolean {
    this.run.advanceBy(ms);
    if (this.makesTicks) this.sendCommand({ type: 'tick' });
    this.run.throwIfFailed();
    return this.makesTicks;
  }

  end(): void {
    this.recorder?.end();
    this.subscription.unsubscribe();
  }

  private sendCommand(command: Command): void {
    this.deliver(eventOfCommand(command) as Event);
  }

  private withRules(event: Event): Event {
    return this.rules ? { ...event, rules: this.rules } : event;
  }

  private deliver(given: Event): void {
    const event = this.events.length > 0 ? given : this.withRules(given);
    this.events.push({ time: this.run.clock.now(), event });
    this.recorder?.write(event);
    this.run.input.next(event);
  }
}
