// Messages with a right seal and a wrong body, of every kind that a session sends.
import fc from 'fast-check';
import { DataError } from 'marblepad';
import { HandshakeError, JoinError, reliableChannel } from 'marblepad/net';
import { merge, Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { HASH_SEED } from '../../src/core/support/fnv.js';
import { Mail, MAX_LINE } from '../../src/net/frames/mail.js';
import { Inbox, PAGE_BYTES, WINDOW_BYTES } from '../../src/net/wire/byte-stream.js';
import { hashOfText } from '../../src/net/wire/handshake.js';
import { hasSeal } from '../../src/net/wire/seal.js';
import { seal } from '../support/online.js';
import { forAll } from '../support/properties.js';
import { commonWorlds, rulesOf, sessionOf } from '../support/session.js';

const damages = fc.array(
  fc.tuple(fc.nat(), fc.nat(255), fc.option(fc.uint8Array({ maxLength: 8 }))),
  { minLength: 40, maxLength: 40 },
);

/** One byte of the body changed, or its end replaced. */
function damaged(bytes, [place, byte, tail], key) {
  const body = [...bytes.slice(0, -3)];
  const at = 1 + (place % (body.length - 1));
  return seal(tail ? [...body.slice(0, at), ...tail] : body.with(at, byte), key);
}

/** Plays a whole session. Every third message for which `isTarget` holds is preceded by a damaged copy. */
function fuzzed(changes, isTarget) {
  const [keys, tags] = [new Set([HASH_SEED]), new Set()];
  let count = 0;
  const session = sessionOf({
    owners: [0, 1, 2],
    rules: rulesOf({ isSaved: true, lastTick: 900 }),
    options: (hello) => ({ hello, rejoinWithin: 30_000, spectators: true }),
    wrap: (link, from, to) => ({
      message$: link.message$,
      send(bytes) {
        const view = new DataView(bytes.buffer);
        if (bytes[0] === 0x4d) keys.add(hashOfText(`${view.getUint32(11)} ${view.getUint32(15)} `));
        const key =
          isTarget(from, to, bytes) && count++ % 3 === 0
            ? [...keys].find((each) => hasSeal(bytes, each))
            : undefined;
        if (key !== undefined) {
          tags.add(bytes[0] < 0x80 ? String.fromCharCode(bytes[0]) : 'packet');
          link.send(damaged(bytes, changes[count % changes.length], key));
        }
        link.send(bytes);
      },
    }),
  });
  const { machines, run, watchThrough } = session;
  const spectators = [watchThrough(0)];
  run(1100, (frame) => {
    if (frame % 20 === 0) machines[2].say('x'.repeat(frame % 400));
    if (frame === 650) spectators.push(watchThrough(0));
    if (frame === 660) machines[2].leave();
    if (frame === 670) machines[2].join();
  });
  return { machines, spectators, tags };
}

const isRefusal = (error) =>
  !error || [DataError, HandshakeError, JoinError].some((type) => error instanceof type);

describe('a damaged message', () => {
  it('from a spectator changes nothing for any player', () => {
    const storyOf = ({ machines }) =>
      machines.map(({ page }) => [page.error, page.events, page.last.world, page.outputs.length]);
    const calm = storyOf(fuzzed([], () => false));
    forAll(
      [damages],
      (changes) => {
        const session = fuzzed(changes, (from) => from > 100);
        expect([storyOf(session), [...session.tags]]).toEqual([calm, ['Q']]);
      },
      12,
    );
  });

  it('to a spectator or a returning machine is ignored or clearly refused', () => {
    const reasons = new Set();
    forAll(
      [damages],
      (changes) => {
        const { machines, spectators } = fuzzed(changes, (_, __, [tag]) => tag === 0x52);
        for (const { error } of [machines[2].page, ...spectators]) {
          expect(isRefusal(error) || error).toBe(true);
          reasons.add(error?.name);
        }
        const stayers = machines.slice(0, 2).map(({ page }) => page);
        const [mine, theirs] = commonWorlds(stayers);
        expect([mine, stayers.map(({ error }) => error)]).toEqual([theirs, [undefined, undefined]]);
      },
      25,
    );
    // Otherwise the damage never reached the parsers.
    expect(reasons.size).toBeGreaterThan(2);
  });

  it("from a player never crashes another, or puts words in a third's mouth", () => {
    const tags = new Set();
    forAll(
      [damages, fc.nat(700)],
      (changes, after) => {
        let sent = 0;
        const session = fuzzed(
          changes,
          (from, _, [tag]) => from === 2 && (tag < 0x80 ? sent > 0 : sent++ > 2 * after),
        );
        for (const tag of session.tags) tags.add(tag);
        for (const { page } of session.machines.slice(0, 2)) {
          expect(isRefusal(page.error) || page.error).toBe(true);
          expect(page.last.world.heard.filter(({ seat }) => seat !== 2)).toEqual([]);
        }
      },
      25,
    );
    expect([...tags]).toEqual(expect.arrayContaining(['packet', 'M', 'Q']));
  });

  it('on a channel is ignored or clearly refused', () =>
    forAll([damages], (changes) => {
      const { net, clock } = sessionOf({ absent: [0, 1] });
      const [said$, stray$, errors] = [new Subject(), new Subject(), []];
      const [out, back] = [net.link(0, 1), net.link(1, 0)];
      const send = (bytes) => (
        changes.length > 0 && stray$.next(damaged(bytes, changes.pop(), HASH_SEED)),
        out.send(bytes)
      );
      for (const link of [
        { ...out, send },
        { ...back, message$: merge(back.message$, stray$) },
      ])
        said$
          .pipe(reliableChannel({ link, scheduler: clock }))
          .subscribe({ error: (error) => errors.push(error) });
      for (let count = 0; count < 30; count++, clock.advanceBy(50)) said$.next({ count });
      expect(
        errors.filter((error) => !isRefusal(error) && !/Subscribe once/.test(error.message)),
      ).toEqual([]);
    }));
});

describe('memory', () => {
  it('holds one window and one record, whatever pages come', () =>
    forAll(
      [
        fc.array(fc.tuple(fc.nat(200_000), fc.nat(PAGE_BYTES), fc.boolean()), {
          minLength: 400,
          maxLength: 400,
        }),
      ],
      (pages) => {
        const inbox = new Inbox(5000);
        for (const [offset, length, isNext] of pages)
          inbox.add(isNext ? inbox.bytes.end : offset, new Uint8Array(length));
        expect(inbox.early.size).toBeLessThanOrEqual(WINDOW_BYTES / PAGE_BYTES);
        expect(inbox.bytes.length).toBeLessThanOrEqual(5000 + 2 * PAGE_BYTES + WINDOW_BYTES);
      },
      20,
    ));

  it('does not grow with a message that never ends, and the next is read', () => {
    let [unfinished, longest] = ['["shop","', 0];
    for (let tick = 0; tick < 1000; tick++) {
      ({ unfinished } = new Mail('x'.repeat(256)).open(unfinished));
      longest = Math.max(longest, unfinished.length);
    }
    expect([
      longest <= MAX_LINE,
      new Mail('"]\n[5]\n["shop",1]\n').open(unfinished).messages,
    ]).toEqual([true, ['["shop",1]']]);
  });

  it('keeps 8 MB of input, after which only a saved world lets a spectator in', () => {
    const rules = {
      ...rulesOf({ isSaved: true }),
      step: (world, _, tick) => void (world.tick = tick),
    };
    const { machines, run, watchThrough } = sessionOf({
      owners: [0],
      rules,
      options: { spectators: true },
    });
    run(12_000, () => machines[0].say('界'.repeat(244)));
    const [plain, saved] = [
      watchThrough(0, {}, { ...rules, save: undefined, restore: undefined }),
      watchThrough(0),
    ];
    run(60);
    expect([plain.error?.reason, saved.last.tick > 12_000]).toEqual(['history-gone', true]);
  });

  it('answers a flood of requests with no more bytes than a reader may have', () => {
    let bytes = 0;
    const { run, watchThrough } = sessionOf({
      options: { spectators: true },
      wrap: (link, from, to) => ({
        ...link,
        send(message) {
          if (to > 100) bytes += message.length;
          for (let copies = from > 100 ? 2000 : 1; copies > 0; copies--) link.send(message);
        },
      }),
      network: { latency: 0 },
    });
    run(3000);
    watchThrough(0);
    run(120);
    expect([bytes > 50_000, bytes / 2 < 270_000]).toEqual([true, true]);
  });
});
