import { Cursor, type TimedEvent } from '../../src/core/events/recording.js';
import { quote } from '../../src/core/support/result.js';
import { commandOfEvent } from '../../src/tape/commands.js';

/** Live code may take this many ticks to follow the world, as when a frame runs several. */
const LAG_TICKS = 15;
const EVERYONE = 0;

/** A stretch of ticks in which a state is entered, or the world asks for it. */
interface Spell {
  readonly tick: number;
  wasEntered: boolean;
  wasAsked: boolean;
}

/**
 * Compares the states that a tape enters with those that the world asks for. A tape's `enter` is
 * replayed whatever the world does, so it would open a shop that today's game keeps shut.
 */
export class StateWatch {
  /** The states that the world has asked for. */
  readonly asked = new Set<string>();
  /** By state, the first spell that only one side had, in words. */
  private readonly mismatches = new Map<string, string>();
  private readonly spells = new Map<string, Spell>();
  /** By state, the players who are in it. */
  private readonly entered = new Map<string, Set<number>>();
  private readonly events: Cursor<TimedEvent<unknown>>;

  constructor(events: Iterable<TimedEvent<unknown>>) {
    this.events = new Cursor(events);
  }

  /** `count` events have been played by this tick. */
  see(tick: number, count: number, wanted: readonly string[]): void {
    const { spells, entered } = this;
    while (this.events.index < count) this.follow(this.events.take().event);
    for (const state of wanted) this.asked.add(state);
    for (const state of new Set([...spells.keys(), ...entered.keys(), ...wanted])) {
      const [isEntered, isAsked] = [entered.has(state), wanted.includes(state)];
      const spell = spells.get(state) ?? { tick, wasEntered: false, wasAsked: false };
      spell.wasEntered ||= isEntered;
      spell.wasAsked ||= isAsked;
      spells.set(state, spell);
      if (isEntered || isAsked) continue;
      this.judge(state, spell, tick);
      spells.delete(state);
    }
  }

  /** The first mismatch in a state that the world decides. A menu that it knows nothing of has none. */
  verdict(lastTick: number, isTheWorlds: (state: string) => boolean): string | undefined {
    for (const [state, spell] of this.spells) this.judge(state, spell, lastTick);
    for (const [state, words] of this.mismatches)
      if (this.asked.has(state) || isTheWorlds(state)) return words;
    return undefined;
  }

  private follow(event: unknown): void {
    const command = commandOfEvent(event);
    const order = command?.type === 'players' ? command.order : command;
    if (order?.type !== 'enter' && order?.type !== 'leave' && order?.type !== 'remove') return;
    const player = (order as { player?: number }).player ?? EVERYONE;
    const players = this.entered.get(order.state) ?? new Set();
    if (order.type === 'enter') {
      this.entered.set(order.state, players.add(player));
      // A menu that pauses the game is left again before the next tick.
      const spell = this.spells.get(order.state);
      if (spell) spell.wasEntered = true;
    } else if (player === EVERYONE || (players.delete(player) && players.size === 0))
      this.entered.delete(order.state);
  }

  private judge(state: string, { tick, wasEntered, wasAsked }: Spell, end: number): void {
    const agrees = wasEntered ? wasAsked : end - tick <= LAG_TICKS;
    if (agrees || this.mismatches.has(state)) return;
    const words = wasEntered
      ? `The tape enters the state ${quote(state)} at tick ${tick}, but "states" does not ask for it.`
      : `"states" asks for the state ${quote(state)} at tick ${tick}, but the tape does not enter it.`;
    this.mismatches.set(state, words);
  }
}
