import { heardBy } from '../core/bindings/bindings.js';
import type { RawInput } from '../core/events/events.js';
import type { StateDefinition } from '../tape/command-codec.js';
import { commandOfEvent } from '../tape/commands.js';

/**
 * Tracks the commands of a controller's tape, so that a takeover can keep off its own tape the keys
 * that no state could use. With several players, one player's states only ever add keys.
 */
export class UsableKeys {
  private readonly shared = new Map<string, StateDefinition>();
  /** Each state's keys, with those that single players have bound. */
  private readonly keys = new Map<string, Set<string>>();
  private readonly entered = new Set(['game', 'master']);
  private readonly enteredByAPlayer = new Set<string>();
  private joins: readonly string[] = [];
  private isBlocked = false;
  private readonly down = new Set<string>();

  /** Tracks an event, and returns whether the pipeline should get it. */
  accepts(event: unknown): boolean {
    this.trackCommand(event);
    const { device, control, value } = event as RawInput;
    if (device !== 'keyboard') return true;
    if (!value) return this.down.delete(control);
    if (this.isUsable(control)) this.down.add(control);
    return this.down.has(control);
  }

  private isUsable(key: string): boolean {
    if (this.isBlocked) return false;
    const priorityOf = (name: string): number => this.shared.get(name)?.priority ?? 1;
    const claimingAll = [...this.entered].filter((name) => !this.shared.get(name)?.claims);
    const floor = Math.max(...claimingAll.map(priorityOf));
    const reached = [...this.entered, ...this.enteredByAPlayer].filter(
      (name) => priorityOf(name) >= floor,
    );
    return this.joins.includes(key) || reached.some((name) => this.keys.get(name)?.has(key));
  }

  private trackCommand(event: unknown): void {
    const command = commandOfEvent(event);
    const order = command?.type === 'players' ? command.order : undefined;
    if (command?.type === 'prime') {
      const { join, keyboardSeats } = command.seating?.options ?? {};
      this.joins = (join ?? keyboardSeats?.flat() ?? []).flatMap(heardBy);
    } else if (command?.type === 'define') {
      this.shared.set(command.state, command.definition);
      this.keys.delete(command.state);
      this.bind(command.state, command.definition);
    } else if (command?.type === 'enter') this.entered.add(command.state);
    else if (command?.type === 'leave' || command?.type === 'remove') {
      this.entered.delete(command.state);
      this.enteredByAPlayer.delete(command.state);
    } else if (command?.type === 'block' || command?.type === 'unblock')
      this.isBlocked = command.type === 'block';
    else if (order?.type === 'define') this.bind(order.state, order.definition);
    else if (order?.type === 'enter') this.enteredByAPlayer.add(order.state);
  }

  private bind(state: string, { map }: StateDefinition): void {
    const bound = Object.values(map).flat().flatMap(heardBy);
    this.keys.set(state, new Set([...(this.keys.get(state) ?? []), ...bound]));
  }
}
