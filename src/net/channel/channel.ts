import type { OperatorFunction, SchedulerLike } from 'rxjs';
import { check } from '../../core/support/check.js';
import { parseJson } from '../../core/support/decode.js';
import { plainJson } from '../../core/support/plain-json.js';
import { checkScheduler } from '../../streams/argument-checks.js';
import { staged } from '../../streams/stage.js';
import { Alarm } from '../../time/alarm.js';
import { isLink } from '../settings.js';
import type { Link } from '../types.js';
import { linger } from '../wire/linger.js';
import { messagesOf } from '../wire/link-io.js';
import { ChannelEnd, MAX_MESSAGE_LENGTH } from './channel-end.js';

const RESEND_MS = 200;

export interface ChannelOptions {
  readonly link: Link;
  readonly scheduler: SchedulerLike;
  /** Channels of different names share a link, with each other and with a match. Default: `''`. */
  readonly name?: string;
}

/**
 * Sends its source's JSON values to the channel of the same name at the other end of a link, and gives
 * what that one sends. Each arrives once and in order, however late the other end subscribes. It is for
 * chat and lobbies, needs no match, and completes when the link ends. Subscribe once for each link and name.
 * What arrives is any JSON that the other end chose, so check it, as with `filter(codec.is)`.
 *
 * ```text
 * our source     -a-b-------
 * their source   -----x-----
 * our output     -------x---
 * ```
 */
export function reliableChannel<T>(options: ChannelOptions): OperatorFunction<T, T> {
  const { link, scheduler, name = '' } = options;
  check(isLink(link), 'reliableChannel: link', 'a link', link);
  checkScheduler('reliableChannel', scheduler);
  check(typeof name === 'string', 'reliableChannel: name', 'text', name);
  return (source) =>
    staged((stage) => {
      const end = new ChannelEnd(link, name);
      let isDue = false;
      const alarm = new Alarm(scheduler, () => stage.run(resend, undefined));
      function watch(): void {
        if (end.hasThrown) return stage.out.complete();
        if (isDue || end.isPaid) return;
        isDue = true;
        alarm.set(RESEND_MS);
      }
      function resend(): void {
        isDue = false;
        end.repeat();
        watch();
      }
      stage.out.add(alarm);
      stage.out.add(() => end.leave() && linger(link, scheduler, end));
      stage.listen(messagesOf(link), (message) => {
        if (!end.receive(message)) return;
        for (let json = end.take(); json !== undefined; json = end.take())
          stage.out.next(parseJson(json) as T);
        watch();
      });
      stage.follow(source, (value) => {
        end.send(plainJson('A message', value, MAX_MESSAGE_LENGTH));
        watch();
      });
    });
}
