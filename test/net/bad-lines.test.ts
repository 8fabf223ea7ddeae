import { worsened } from 'marblepad/net';
import { Subject, merge, takeUntil } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { typesOf } from '../support/online.js';
import { commonWorlds, eventsOf, sessionOf } from '../support/session.js';

describe('a link that fails', () => {
  const fail = () => {
    throw new Error('The socket is closed.');
  };

  it.each([
    [
      'throws',
      (link, is) => ({ ...link, send: (bytes) => (is.broken ? fail() : link.send(bytes)) }),
    ],
    ['errors', (link, is) => ({ ...link, message$: merge(link.message$, is.error$) })],
    ['closes', (link, is) => ({ ...link, message$: link.message$.pipe(takeUntil(is.closed$)) })],
    [
      'throws behind worsened',
      (link, is) =>
        worsened({ ...link, send: (bytes) => (is.broken ? fail() : link.send(bytes)) }, is.clock, {
          latency: 20,
        }),
    ],
  ])('is a peer that has gone, if it %s', (_, wrap) => {
    const is = { error$: new Subject(), closed$: new Subject() };
    const { machines, run, clock } = sessionOf({
      owners: [0, 1, 2],
      absent: [0],
      wrap: (link, from, to) => (from === 0 && to === 2 ? wrap(link, is) : link),
    });
    is.clock = clock;
    const page = machines[0].join();
    run(100);
    is.broken = true;
    is.closed$.next();
    is.error$.error(new Error('Reset by peer.'));
    run(60);
    expect([page.error, page.last.isStalled, page.events.at(-1)]).toMatchObject([
      undefined,
      false,
      { type: 'dropped', seats: [2], reason: 'closed' },
    ]);
    machines[0].leave();
    run(400);
  });
});

describe('an ordered line that stalls', () => {
  it.each([
    [400, 50, [1]],
    [400, 0, [1]],
    [400, 0, [0]],
    [3000, 1, [1]],
    [2000, 30, [0, 1]],
  ])('for %i ms, at a latency of %i, leaves a held key one press', (ms, latency, senders) => {
    let held;
    const { machines, run } = sessionOf({
      network: { latency },
      play: (frame) => ({ jump: frame > 60 }),
      wrap: (link, from) => ({
        ...link,
        send: (bytes) =>
          held && senders.includes(from) ? held.push(() => link.send(bytes)) : link.send(bytes),
      }),
    });
    run(100);
    const queue = (held = []);
    run(ms * 0.06);
    held = undefined;
    for (const send of queue) send();
    run(100);
    const pages = machines.map(({ page }) => page);
    expect(commonWorlds(pages)).toMatchObject(Array(2).fill({ presses: 2, cancels: 0 }));
    expect(pages.flatMap((page) => eventsOf(page, 'away'))).toEqual([]);
  });
});

it.each([0, 1, 2, 3, 4, 5])(
  'reports no desync when the line between two of three is cut: %i',
  (seed) => {
    const { machines, net, run } = sessionOf({
      owners: [0, 1, 2],
      network: { seed, jitter: 30, loss: 0.05 },
      options: { checksumEvery: 1 },
    });
    run(100 + seed);
    net.link(0, 1).set({ loss: 1 });
    run(seed);
    net.link(1, 0).set({ loss: 1 });
    run(800);
    const pages = machines.map(({ page }) => page);
    const [excluded] = pages[2].last.world.gone;
    const [mine, theirs] = commonWorlds([pages[1 - excluded], pages[2]]);
    expect([pages.flatMap((page) => eventsOf(page, 'desync')), mine, mine.tick > 400]).toEqual([
      [],
      theirs,
      true,
    ]);
    expect(eventsOf(pages[excluded], 'dropped')).toContainEqual(
      expect.objectContaining({ seats: [2], reason: 'excluded' }),
    );
  },
);

describe('a hidden tab whose timers run once a second', () => {
  /** Machine 1's link is on a scheduler that is throttled while it is hidden. */
  function hiddenFor(frames, linkOf, hasStates = false) {
    const due = [];
    let isHidden = false;
    const session = sessionOf({
      absent: [1],
      network: { latency: 2 },
      play: (frame, seat) => ({ jump: seat === 1 && !isHidden && frame % 20 < 10 }),
      wrap: (link, from) => (from ? linkOf(link, throttled) : link),
    });
    const { clock, machines, run } = session;
    const throttled = {
      now: () => clock.now(),
      schedule: (work, delay) => clock.schedule(() => (isHidden ? due.push(work) : work()), delay),
    };
    machines[1].join();
    run(120);
    const { page } = machines[0];
    const before = page.last.tick;
    isHidden = true;
    run(frames, (frame) => {
      machines[1].isAsleep = !hasStates || frame % 60 > 0;
      if (frame % 60 === 0) for (const work of due.splice(0)) work();
    });
    const result = { ticks: page.last.tick - before, told: typesOf(page).slice(1) };
    isHidden = machines[1].isAsleep = false;
    for (const work of due.splice(0)) work();
    const { presses } = page.last.world;
    run(400);
    const [mine, theirs] = commonWorlds(machines.map((machine) => machine.page));
    expect([mine, typesOf(page).at(-1), mine.presses - presses > 10]).toEqual([
      theirs,
      'resumed',
      true,
    ]);
    return result;
  }

  it.each([false, true])(
    'lets the other play on behind worsened, and is told once. With states: %s',
    (hasStates) => {
      const { ticks, told } = hiddenFor(
        600,
        (link, scheduler) => worsened(link, scheduler, { latency: 20 }),
        hasStates,
      );
      expect([told, ticks > 570]).toEqual([['away'], true]);
    },
  );

  it('sends its input ahead on a link that itself waits for those timers', () => {
    const { ticks, told } = hiddenFor(1200, (link, scheduler) => ({
      ...link,
      send: (bytes) => scheduler.schedule(() => link.send(bytes), 20),
    }));
    expect([told, ticks > 1080]).toEqual([['interrupted', 'away'], true]);
  });
});
