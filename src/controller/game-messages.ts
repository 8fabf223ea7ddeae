import type { Decoder } from 'io-ts';
import { connect, filter, map, merge, type Observable, type OperatorFunction } from 'rxjs';
import type { ActionEvent, RawInput } from '../core/events/events.js';
import { MESSAGE, messageOfInput, type EventWithMessage } from '../core/events/messages.js';
import type { ActionState } from '../core/frames/action-state.js';
import { check } from '../core/support/check.js';
import { decodeOrThrow } from '../core/support/decode.js';
import { plainJson } from '../core/support/plain-json.js';
import type { Command } from '../tape/command-codec.js';
import { eventOfCommand } from '../tape/commands.js';
import type { Controller } from './controller.js';
import { coreOf } from './core.js';

const MAX_MESSAGE_LENGTH = 65_536;

/** One kind of message from the game to its own `step`. Each goes on the tape, and arrives in the next tick. */
export interface GameMessages<T> {
  /** Sends one through a controller. In a pause it waits for the game's next tick, and during a playback it is ignored. */
  send(controller: Pick<Controller, 'isPlaying' | 'clock'>, message: T): void;
  /** One as raw input, to merge into a plain pipe before `record`. `withMessages` or `perPlayer` takes it to the tick. */
  input(this: void, message: T): RawInput;
  /** Those that a tick holds, in order. Online, it takes one seat's input or everyone's. */
  read(
    this: void,
    state: Pick<ActionState, 'events'> | { readonly messages?: readonly string[] },
  ): T[];
}

/**
 * Lets code outside the game loop, such as an HTML shop, change the world in a way that replays. A
 * message is any JSON value. With an io-ts codec, those of a tape are checked as they are read.
 *
 * ```ts
 * const shop = gameMessages<{ buy: string }>('shop');
 * button.onclick = () => shop.send(controller, { buy: 'sword' });
 * // In step:
 * for (const { buy } of shop.read(state)) world.items.push(buy);
 * ```
 */
export function gameMessages<T>(name: string, codec?: Decoder<unknown, T>): GameMessages<T> {
  check(typeof name === 'string', 'gameMessages: name', 'text', name);
  const decode = (data: unknown): T => (codec ? decodeOrThrow(codec, data, name) : (data as T));
  const commandOf = (message: T): Command => {
    // The live game gets a copy too, so that it cannot differ from its replay.
    const data: unknown = JSON.parse(plainJson('A message', message, MAX_MESSAGE_LENGTH));
    decode(data);
    return { type: 'message', name, data };
  };
  return {
    send(controller, message): void {
      const command = commandOf(message);
      coreOf('send', controller).command('message', () => command);
    },
    input: (message) => eventOfCommand(commandOf(message)),
    read(state): T[] {
      const { events, messages } = state as { events?: EventWithMessage[]; messages?: string[] };
      const all =
        messages ?? events?.flatMap((event) => (event.action === MESSAGE && event.message) || []);
      check(!!all, 'read: the state', "a tick's, or a seat's input", state);
      return all!.flatMap((json) => {
        const [given, data] = JSON.parse(json) as unknown[];
        return given === name ? [decode(data)] : [];
      });
    },
  };
}

/**
 * Takes the input of `gameMessages` past `actions`, so that `actionState` puts it in a tick. A
 * controller does this by itself.
 *
 * ```ts
 * raw$.pipe(withMessages(pipe(bind(map), threshold())), actionState(tick$));
 * ```
 */
export function withMessages<E extends ActionEvent>(
  actions: OperatorFunction<RawInput, E>,
): OperatorFunction<RawInput, E> {
  return connect((raw$) =>
    merge(raw$.pipe(actions), raw$.pipe(map(messageOfInput), filter(Boolean)) as Observable<E>),
  );
}
