import { ReplaySubject, Subject, takeUntil, tap, type SchedulerLike } from 'rxjs';
import type { Bytes } from '../core/events/recording.js';
import { check, checkOneOf } from '../core/support/check.js';
import { seededRandom } from '../core/support/seeded-random.js';
import type { Link } from './types.js';
import { trySend } from './wire/link-io.js';

/** What a network does to each message. All are 0 by default. */
export interface NetworkConditions {
  /** One way, in ms. */
  readonly latency?: number;
  /** Up to this many ms more or less, which reorders messages. */
  readonly jitter?: number;
  /** The share that is lost. 1 cuts the line. */
  readonly loss?: number;
  /** How many messages in a row each loss takes. Default: 1. */
  readonly burst?: number;
  /** The share that arrives twice. */
  readonly doubles?: number;
  /** The share that is cut short. */
  readonly cuts?: number;
}

export interface SimulatedLink extends Link {
  /** Changes these conditions for what this end sends. */
  set(conditions: NetworkConditions): void;
}

export interface SimulatedNetwork {
  /** The link that one machine has to another. Machines are any numbers. */
  link(from: number, to: number): SimulatedLink;
  /** `seats` for one machine, given the machine of each seat: `seatsOf(0, [0, 1])` is `['local', link(0, 1)]`. */
  seatsOf(machine: number, owners: readonly number[]): ('local' | Link)[];
  /** Changes these conditions everywhere. */
  set(conditions: NetworkConditions): void;
}

export interface NetworkOptions extends NetworkConditions {
  /** Default: 0. */
  readonly seed?: number | string;
}

const CONDITIONS = ['latency', 'jitter', 'loss', 'burst', 'doubles', 'cuts'];

/** Makes what a link sends late and lossy, to try a real connection under worse conditions. */
export function worsened(
  link: Link,
  scheduler: SchedulerLike,
  { seed = 0, ...first }: NetworkOptions = {},
): SimulatedLink {
  const random = seededRandom(seed);
  let conditions: NetworkConditions = {};
  let toLose = 0;
  const set = (changes: NetworkConditions): void => {
    for (const [name, value = 0] of Object.entries(changes) as [string, number?][]) {
      const max = /^(loss|doubles|cuts)$/.test(name) ? 1 : 3_600_000;
      checkOneOf("A network's condition", name, CONDITIONS);
      check(value >= 0 && value <= max, `A network's ${name}`, `from 0 to ${max}`, value);
    }
    conditions = { ...conditions, ...changes };
  };
  set(first);
  const failed$ = new ReplaySubject<void>(1);
  const delayed = new Set<{ readonly dueAt: number; readonly bytes: Bytes }>();
  const deliver = (message: { readonly dueAt: number; readonly bytes: Bytes }): void => {
    if (delayed.delete(message) && !trySend(link, message.bytes)) failed$.next();
  };
  // A hidden tab's timers run once a second, but its messages come on time.
  const deliverOverdue = (): void => {
    const now = scheduler.now();
    for (const message of delayed) if (message.dueAt < now) deliver(message);
  };
  return {
    set,
    message$: link.message$.pipe(tap(deliverOverdue), takeUntil(failed$)),
    send(bytes): void {
      const { latency = 0, jitter = 0, loss = 0, burst = 1, doubles = 0, cuts = 0 } = conditions;
      if (toLose <= 0 && random() * (Math.max(burst, 1) * (1 - loss) + loss) < loss)
        toLose = Math.max(burst, 1);
      if (toLose > 0) {
        toLose--;
        return;
      }
      for (let copies = random() < doubles ? 2 : 1; copies > 0; copies--) {
        const length = random() < cuts ? Math.floor(random() * bytes.length) : undefined;
        const copy = bytes.slice(0, length);
        const delay = Math.round(latency + (2 * random() - 1) * jitter);
        const message = { dueAt: scheduler.now() + delay, bytes: copy };
        delayed.add(message);
        if (delay > 0) scheduler.schedule(() => deliver(message), delay);
        else deliver(message);
      }
    },
  };
}

/** A network on virtual time. The same seed does the same to the same messages. */
export function simulatedNetwork(
  scheduler: SchedulerLike,
  { seed = 0, ...conditions }: NetworkOptions = {},
): SimulatedNetwork {
  const ends = new Map<string, { link: SimulatedLink; inbox: Subject<Uint8Array> }>();
  const endOf = (from: number, to: number): { link: SimulatedLink; inbox: Subject<Uint8Array> } => {
    const name = `${from} ${to}`;
    if (!ends.has(name)) {
      const inbox = new Subject<Uint8Array>();
      const perfect: Link = { send: (bytes) => endOf(to, from).inbox.next(bytes), message$: inbox };
      ends.set(name, {
        inbox,
        link: worsened(perfect, scheduler, { ...conditions, seed: `${seed} ${name}` }),
      });
    }
    return ends.get(name)!;
  };
  // A mistake in the conditions throws here, and not at the first link.
  endOf(0, 1);
  return {
    link: (from, to) => endOf(from, to).link,
    seatsOf: (machine, owners) =>
      owners.map((owner) => (owner === machine ? 'local' : endOf(machine, owner).link)),
    set(changes): void {
      for (const { link } of ends.values()) link.set(changes);
      Object.assign(conditions, changes);
    },
  };
}
