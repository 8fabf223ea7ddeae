import fc from 'fast-check';
import { GameClock } from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
import { reliableChannel, simulatedNetwork } from 'marblepad/net';
import { EMPTY, NEVER, of, Subject, take } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { networks, typesOf } from '../support/online.js';
import { forAll } from '../support/properties.js';
import { rulesOf, sessionOf } from '../support/session.js';

function endOf(link, scheduler, options?) {
  const end = { said$: new Subject(), heard: [] };
  end.subscription = end.said$.pipe(reliableChannel({ link, scheduler, ...options })).subscribe({
    next: (message) => end.heard.push(message),
    error: (error) => (end.error = error),
  });
  return end;
}

function lineOf(conditions?) {
  const clock = new GameClock();
  const net = simulatedNetwork(clock, { latency: 30, ...conditions });
  return { clock, net, open: (side, options?) => endOf(net.link(side, 1 - side), clock, options) };
}

describe('reliableChannel', () => {
  it('carries both ways, in marbles', () =>
    marbleTest(({ scheduler, cold, expectObservable }) => {
      const net = simulatedNetwork(scheduler, { latency: 1 });
      const channel = (side) => reliableChannel({ link: net.link(side, 1 - side), scheduler });
      expectObservable(cold('-a------b-|   ').pipe(channel(0))).toBe('-------------x');
      expectObservable(cold('------------x-').pipe(channel(1))).toBe('------a--b');
    }));

  it('gives each message once and in order, under any network, however late the other end is', () =>
    forAll(
      [
        networks,
        fc.array(
          fc.tuple(
            fc.nat(1),
            fc.nat(300),
            fc.oneof(
              fc.jsonValue(),
              fc.nat(9000).map((n) => '🎲'.repeat(n)),
            ),
          ),
        ),
        fc.nat(3000),
      ],
      (network, messages, lateness) => {
        const { clock, open } = lineOf(network);
        const ends = [open(0)];
        ends[0].said$.next('first');
        clock.advanceBy(lateness);
        ends.push(open(1));
        for (const [side, wait, message] of messages) {
          ends[side].said$.next(message);
          clock.advanceBy(wait);
        }
        clock.advanceBy(120_000);
        const from = (wanted) =>
          JSON.parse(
            JSON.stringify(messages.filter(([side]) => side === wanted).map((each) => each[2])),
          );
        expect([ends.map(({ heard }) => heard), clock.actions]).toEqual([
          [from(1), ['first', ...from(0)]],
          [],
        ]);
      },
    ));

  it('shares a link with other channels, and with a match from before its start to after its end', () => {
    const { machines, run, net, clock } = sessionOf({
      absent: [0, 1],
      rules: rulesOf({ lastTick: 200 }),
      network: { loss: 0.2 },
    });
    const [chat, lobby] = ['chat', 'lobby'].map((name) =>
      [0, 1].map((side) => endOf(net.link(side, 1 - side), clock, { name })),
    );
    lobby[1].said$.next('ready');
    run(600, (frame) => {
      if (frame === 100) machines.forEach(({ join }) => join());
      if (frame % 50 === 0 && frame <= 500) chat[0].said$.next(frame / 50);
    });
    expect([chat[1].heard, lobby[0].heard, chat[0].heard]).toEqual([
      [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
      ['ready'],
      [],
    ]);
    for (const { page } of machines)
      expect([page.isComplete, typesOf(page), page.last.peers[0].ignored]).toEqual([
        true,
        ['connected'],
        0,
      ]);
  });

  it('gives a reloaded page what the old one had not got, and hears it', () => {
    const { clock, open } = lineOf({ jitter: 25, doubles: 0.3 });
    const [stayer, old] = [open(0), open(1)];
    stayer.said$.next('one');
    clock.advanceBy(1000);
    old.subscription.unsubscribe();
    stayer.said$.next('two');
    clock.advanceBy(1000);
    const fresh = open(1);
    fresh.said$.next('back');
    clock.advanceBy(1000);
    expect([old.heard, fresh.heard, stayer.heard]).toEqual([['one'], ['two'], ['back']]);
  });

  it.each([0, 1, 2, 3, 4, 5, 6, 7])(
    'swaps two picks, though each end takes one and goes: %i',
    (seed) => {
      const { clock, net } = lineOf({ seed, loss: 0.3 });
      const picks = [];
      for (const side of [0, 1])
        of(`pick ${side}`)
          .pipe(reliableChannel({ link: net.link(side, 1 - side), scheduler: clock }), take(1))
          .subscribe((pick) => (picks[side] = pick));
      clock.advanceBy(20_000);
      expect([picks, clock.actions]).toEqual([['pick 1', 'pick 0'], []]);
    },
  );

  it('fails a subscription that another has displaced', () => {
    const { clock, open } = lineOf();
    const [first, other] = [open(0), open(1)];
    first.said$.next(1);
    clock.advanceBy(1000);
    open(0).said$.next(2);
    clock.advanceBy(1000);
    expect([other.heard, first.error.message]).toEqual([
      [1, 2],
      expect.stringContaining('Subscribe once'),
    ]);
  });

  it.each([
    [[undefined], 'must be plain JSON'],
    [['x'.repeat(70_000)], 'at most 65536'],
    [Array(20).fill('x'.repeat(60_000)), 'that wait to be sent must be at most 1048576 bytes'],
  ])('refuses the messages of case %#', (messages, cause) => {
    const end = lineOf().open(0);
    for (const message of messages) end.said$.next(message);
    expect(end.error.message).toContain(cause);
  });

  it.each([
    { send() {}, message$: EMPTY },
    { send: () => JSON.parse('{'), message$: NEVER },
  ])('completes when its link closes or throws: %#', (link) =>
    marbleTest(({ scheduler, expectObservable }) =>
      expectObservable(of(1).pipe(reliableChannel({ link, scheduler }))).toBe('|'),
    ),
  );
});
