// A recording's input in words, for the message of a replay that failed.

import { isPosition } from '../core/controls/control-kind.js';
import { Holdings } from '../core/events/holdings.js';
import { laneNameOf, type Fields } from '../core/events/lane-name.js';
import type { TimedEvent } from '../core/events/recording.js';
import { isTapedValue } from '../core/events/taped-values.js';
import { printable, quote } from '../core/support/result.js';
import type { Command, PlayerCommand } from '../tape/command-codec.js';
import { commandOfEvent } from '../tape/commands.js';

const MOST_CHARACTERS = 60;

export const rounded = (value: number): number => Math.round(value * 100) / 100 + 0;

function shortJson(json = 'nothing'): string {
  return json.length > MOST_CHARACTERS ? `${json.slice(0, MOST_CHARACTERS - 1)}…` : json;
}

function commandWords(command: Command | PlayerCommand): string {
  switch (command.type) {
    case 'define':
      return `new bindings for the state ${quote(command.state)}`;
    case 'enter':
    case 'leave':
    case 'remove':
      return `${command.type} the state ${quote(command.state)}`;
    case 'block':
      return 'a menu or a capture takes the input';
    case 'unblock':
      return 'the game has the input again';
    case 'message':
      return `the message ${quote(command.name)}: ${shortJson(JSON.stringify(command.data))}`;
    case 'players': {
      const { order } = command;
      return ('player' in order ? `player ${order.player}: ` : '') + commandWords(order);
    }
    case 'seat':
      return `a player joins with ${command.device}${command.share ? `, on its share ${command.share + 1}` : ''}`;
    case 'swap':
      return `changes seats with player ${command.other}`;
    case 'keys':
      return 'the keyboard is shared out anew';
    case 'joining':
      return command.isOpen ? 'joining opens' : 'joining closes';
    default:
      return command.type;
  }
}

const levelWords = ({ value = 0, x, y = 0 }: Fields): string =>
  x === undefined ? `${rounded(value)}` : `[${rounded(x)}, ${rounded(y)}]`;

function plainWords(event: Fields): string {
  const { control, action, device, value, x, delta, phase, cancelled, id } = event;
  const command = commandOfEvent(event);
  if (command) return commandWords(command);
  if (control === undefined && action === undefined) return shortJson(JSON.stringify(event));
  if (control === 'PadConnected') return `${device} is ${value ? 'plugged in' : 'unplugged'}`;
  if (isTapedValue(event))
    return `the value ${quote(control!.slice('Game:'.length, -':Value'.length))}: ${shortJson(id)}`;
  const name = laneNameOf(event);
  if (cancelled) return `${name} is cancelled by ${cancelled}`;
  if (phase === 'press' || phase === 'release') return `${name} ${phase}`;
  if (x === undefined && !delta && (value === 0 || value === 1))
    return `${name} ${value ? 'press' : 'release'}`;
  return `${name} ${delta ? 'by' : 'at'} ${levelWords(event)}`;
}

/** "Space press", "PadLeftStick at [1, 0]" or "enter the state "menu"". */
export const eventWords = (event: unknown): string => printable(plainWords(event ?? {}));

/** A control or an action, and not a connection, a command or a taped value. */
export const isPlayersInput = (event: unknown): boolean => {
  const { control, action, id } = (event ?? {}) as Fields;
  return (control ?? action) !== undefined && id === undefined && control !== 'PadConnected';
};

/** The controls or actions that these events leave held. */
export function heldAfter(events: Iterable<TimedEvent<unknown>>): Fields[] {
  const holdings = new Holdings<Fields>();
  for (const { event } of events) if (isPlayersInput(event)) holdings.track(event as Fields);
  return holdings.held().filter(({ control = '' }) => !isPosition(control));
}

/** "KeyD, PadLeftStick at [1, 0]". */
export const heldWords = (held: readonly Fields[]): string =>
  held
    .map((event) => {
      const isButton = event.x === undefined && event.value === 1;
      return printable(laneNameOf(event) + (isButton ? '' : ` at ${levelWords(event)}`));
    })
    .join(', ');

/** Leaves out the commands with which a controller starts a tape, and its ticks. */
export function* withoutBookkeeping<T>(events: Iterable<TimedEvent<T>>): Generator<TimedEvent<T>> {
  let isPriming = false;
  for (const timed of events) {
    const type = commandOfEvent(timed.event)?.type;
    isPriming ||= type === 'prime';
    if (type === undefined || (!isPriming && type !== 'tick')) yield timed;
    isPriming &&= type !== 'begin';
  }
}

export function* eventsBefore<T>(
  events: Iterable<TimedEvent<T>>,
  time: number,
): Generator<TimedEvent<T>> {
  for (const timed of events) {
    if (timed.time >= time) return;
    yield timed;
  }
}
