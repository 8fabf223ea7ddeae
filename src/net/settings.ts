import type { RawInput } from '../core/events/events.js';
import { checkFps } from '../core/frames/tick-time.js';
import { check, checkCount } from '../core/support/check.js';
import { plainJson } from '../core/support/plain-json.js';
import type { Tape } from '../tape/tape.js';
import { codecOf, type Codec } from './frames/frame-codec.js';
import { MAX_HELLOS } from './frames/mail.js';
import type { Timeouts } from './match/roster.js';
import type { Link, PlainRollbackOptions, RollbackOptions } from './types.js';

const MAX_MACHINES = 4;
export const MAX_SEATS = 16;

/** A match's options, checked and with their defaults. */
export interface Settings extends Required<Omit<PlainRollbackOptions, 'codec' | 'delay' | 'tape'>> {
  readonly codec: Codec;
  readonly tape?: Tape<RawInput>;
  readonly rejoinWithin: number;
  /** The JSON of each local seat's hello, or none. */
  readonly hellos: readonly string[];
  readonly secret: string;
}

export function checkTicks(place: string, ticks: number, max: number): void {
  const isValid = Number.isInteger(ticks) && ticks >= 0 && ticks <= max;
  check(isValid, place, `whole ticks from 0 to ${max}`, ticks);
}

export const isLink = (link: unknown): link is Link =>
  !!(link as Link | undefined)?.message$ && typeof (link as Link).send === 'function';

export function timeoutsOf(place: string, options: Partial<Timeouts>): Timeouts {
  const { interruptAfter = 750, dropAfter = 5000, connectWithin = Infinity } = options;
  const timeouts = { interruptAfter, dropAfter, connectWithin };
  for (const [name, ms] of Object.entries(timeouts))
    check(ms > 0, `${place}: ${name}`, 'above 0', ms);
  return timeouts;
}

export function catchUpTicksOf(
  place: string,
  { catchUpTicks = 200 }: { readonly catchUpTicks?: number },
): number {
  checkCount(`${place}: catchUpTicks`, catchUpTicks, 2);
  return catchUpTicks;
}

/** The seats that have that owner. */
export const seatsOf = <T>(owners: readonly T[], owner: T): number[] =>
  owners.flatMap((each, seat) => (each === owner ? seat : []));

function hellosOf(hello: unknown, count: number): string[] {
  if (hello === undefined) return [];
  const hellos = count === 1 ? [hello] : hello;
  const isList = Array.isArray(hellos) && hellos.length === count;
  check(isList, 'rollback: hello', `a list of ${count}, one for each local seat`, hello);
  const maxLength = Math.floor(MAX_HELLOS / count);
  return (hellos as unknown[]).map((each) => plainJson('rollback: hello', each, maxLength));
}

export function settingsOf<A extends string>(
  options: RollbackOptions<A> & { readonly hello?: unknown },
): Settings {
  const { seats, scheduler, tape, window = 8, fps = 60, checksumEvery = 60 } = options;
  const isSeat = (seat: unknown): boolean => seat === 'local' || isLink(seat);
  const areSeats = Array.isArray(seats) && seats.includes('local') && seats.every(isSeat);
  check(areSeats, 'rollback: seats', "a list of links and at least one 'local'", seats);
  const fits = new Set(seats).size <= MAX_MACHINES && seats.length <= MAX_SEATS;
  check(fits, 'rollback: seats', `at most ${MAX_SEATS}, on ${MAX_MACHINES} machines`, seats.length);
  check(!!scheduler?.now, 'rollback: scheduler', "the game's clock", scheduler);
  checkTicks('rollback: window', window, 600);
  checkCount('rollback: checksumEvery', checksumEvery, 0);
  checkFps('rollback', fps);
  const timeouts = timeoutsOf('rollback', options);
  const { startup = new Uint8Array(), rejoinWithin = 0 } = options;
  const isBytes = ArrayBuffer.isView(startup);
  check(isBytes, 'rollback: startup', 'bytes, as from encodeStartup', typeof startup);
  const hellos = hellosOf(options.hello, seatsOf(seats, 'local').length);
  return {
    ...{ seats, scheduler, tape, window, fps, checksumEvery, rejoinWithin, hellos, ...timeouts },
    codec: codecOf('rollback', options.codec),
    // Node's Buffer would give other text in the handshake.
    startup: new Uint8Array(startup),
    secret: options.secret ?? hellos.join(),
  };
}
