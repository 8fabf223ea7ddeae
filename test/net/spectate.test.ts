import { GameClock, memoryTape, verifyReplay } from 'marblepad';
import { frameCodec, matchSimulation, simulatedNetwork, spectate } from 'marblepad/net';
import { merge, Subject, takeUntil } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { codec, typesOf } from '../support/online.js';
import { eventsOf, phasesOf, rulesOf, sessionOf } from '../support/session.js';

const watched = ({ options, ...settings } = {}) =>
  sessionOf({ ...settings, options: { spectators: true, ...options } });
const ticksOf = ({ outputs }) =>
  outputs.map(({ tick, confirmedTick, isStalled }) => [tick, confirmedTick, isStalled]);

describe('a spectator', () => {
  it('who comes first sees every tick and effect, smoothly, and then the end', () => {
    const rules = {
      ...rulesOf({ lastTick: 600 }),
      effectsOf: ({ tick }) => (tick % 100 ? [] : [tick]),
    };
    const { machines, run, watchThrough } = watched({
      rules,
      network: { loss: 0.05, jitter: 10 },
      options: { hello: 'hi' },
    });
    const seen = watchThrough(1);
    run(800);
    const { page } = machines[0];
    expect([seen.isComplete, phasesOf(seen), typesOf(seen)]).toEqual([
      true,
      ['playing', 'over'],
      ['connected'],
    ]);
    expect([seen.worlds, seen.last.world]).toEqual([page.worlds, page.last.world]);
    expect(
      seen.effects.filter(({ type }) => type === 'confirmed').map(({ effect }) => effect),
    ).toEqual([100, 200, 300, 400, 500, 600]);
    expect(seen.outputs.filter(({ isStalled }) => isStalled).length).toBeLessThan(40);
    expect(Object.keys(seen.last)).toEqual(Object.keys(page.last));
  });

  it('who comes late catches up in slices, and has a tape that verifies', () => {
    const { machines, run, watchThrough } = watched({
      rules: rulesOf({ isSaved: true }),
      network: { loss: 0.1 },
      options: { startup: Uint8Array.of(3) },
    });
    run(5000);
    const tape = memoryTape();
    const [taping, saved] = [watchThrough(0, { tape }), watchThrough(0)];
    run(200);
    for (const seen of [taping, saved]) {
      expect(seen.last.world).toEqual(machines[1].page.worlds[seen.last.tick]);
      expect(machines[1].page.last.tick - seen.last.tick).toBeLessThan(30);
    }
    expect([phasesOf(taping), saved.worlds.findIndex(Boolean) > 4900]).toEqual([
      ['catching-up', 'playing'],
      true,
    ]);
    const progress = taping.outputs
      .filter(({ phase }) => phase === 'catching-up')
      .map((output) => output.progress);
    expect([progress, progress.length > 24]).toEqual([progress.toSorted((a, b) => a - b), true]);
    expect(
      verifyReplay(tape.recording(), matchSimulation(rulesOf(), { codec, seats: 2 })).checked,
    ).toBeGreaterThan(80);
  });

  it('keeps the pace of a match at another rate', () => {
    const { machines, run, watchThrough } = watched({ options: { fps: 30 } });
    const seen = watchThrough(0);
    run(660, (frame) => machines.forEach((machine) => (machine.isAsleep = frame % 2 > 0)));
    expect(seen.outputs.length).toBeLessThan(330);
    expect(machines[0].page.last.tick - seen.last.tick).toBeLessThan(15);
  });

  it('sees players drop and return, and a desync of its own', () => {
    const { machines, run, watchThrough } = watched({ options: { rejoinWithin: 9000 } });
    const seen = watchThrough(0);
    const wrong = watchThrough(0, {}, { ...rulesOf(), checksumOf: ({ hash }) => hash });
    run(100);
    machines[1].leave();
    machines[1].join();
    run(300);
    const told = (page) => [...eventsOf(page, 'dropped'), ...eventsOf(page, 'rejoined')];
    expect([told(seen), told(seen).length]).toEqual([told(machines[0].page), 2]);
    expect(eventsOf(wrong, 'desync')).toEqual([{ type: 'desync', seats: [0], tick: 60 }]);
  });

  it.each([
    ['leave', 'left'],
    ['kill', 'timeout'],
  ])('completes with a drop if its host should %s', (how, reason) => {
    const { machines, run, watchThrough } = watched();
    const seen = watchThrough(0);
    run(200);
    machines[0][how]();
    run(400);
    expect([seen.isComplete, seen.last.phase, seen.events.at(-1)]).toMatchObject([
      true,
      'playing',
      { type: 'dropped', seats: [0], reason },
    ]);
  });

  it('hears the goodbye of a page that closes at once', () => {
    const { machines, run, watchThrough } = watched();
    const seen = watchThrough(0);
    run(200);
    machines[0].leave();
    machines[0].kill();
    run(30);
    expect(seen.events.at(-1)).toMatchObject({ type: 'dropped', seats: [0], reason: 'left' });
  });

  it('is fed by a hidden tab', () => {
    const { machines, run, watchThrough } = watched();
    run(100);
    machines[0].isAsleep = true;
    run(300);
    const seen = watchThrough(0);
    run(200);
    expect(machines[1].page.last.tick - seen.last.tick).toBeLessThan(30);
  });

  it('watches the rematch on the same link', () => {
    const rules = rulesOf({ lastTick: 100 });
    const { machines, run, watchThrough, net, clock } = watched({ rules });
    const [first, ends] = [watchThrough(0), []];
    run(130);
    for (const { join } of machines) join({ startup: Uint8Array.of(9) });
    run(30);
    spectate(rules, { codec, link: net.link(first.number, 0), scheduler: clock }).subscribe(
      ({ world }) => (ends[0] = world),
    );
    run(200);
    expect([first.last.world, ends[0]]).toEqual(machines[0].pages.map(({ last }) => last.world));
  });

  it('is refused for another codec, and beyond the sixteenth until one has gone', () => {
    const { run, watchThrough } = watched();
    const other = watchThrough(0, { codec: frameCodec({ jump: 'button' }) });
    run(60);
    const all = Array.from({ length: 17 }, () => watchThrough(0));
    run(60);
    expect([other.error.term, all.map(({ error }) => error?.reason)]).toEqual([
      'codec',
      [...Array(16).fill(undefined), 'full'],
    ]);
    all[0].subscription.unsubscribe();
    const next = watchThrough(0);
    run(60);
    expect(next.last.tick).toBeGreaterThan(100);
  });

  it('fails if nobody answers within connectWithin', () => {
    const clock = new GameClock();
    const errors = [];
    const link = simulatedNetwork(clock).link(0, 1);
    spectate(rulesOf(), { codec, link, scheduler: clock, connectWithin: 1000 }).subscribe({
      error: ({ reason }) => errors.push(reason),
    });
    clock.advanceBy(1100);
    expect(errors).toEqual(['host-gone']);
  });
});

describe('the players', () => {
  it('play the very same ticks, whatever their spectators do', () => {
    const played = (visit) => {
      const [closed$, extra$] = [new Subject(), new Subject()];
      const session = watched({
        network: { loss: 0.05 },
        wrap(link, from, to) {
          if (to === 103) return { ...link, send: () => JSON.parse('{') };
          if (from === 1 && to === 0)
            return { ...link, send: (bytes) => (extra$.next(bytes), link.send(bytes)) };
          // One sends a player's real packets, and one's link fails.
          if (to === 104) return { ...link, message$: merge(link.message$, extra$) };
          return to === 105 ? { ...link, message$: link.message$.pipe(takeUntil(closed$)) } : link;
        },
      });
      session.run(1000);
      const seen = visit ? Array.from({ length: 6 }, () => session.watchThrough(0)) : [];
      session.net.link(101, 0).set({ loss: 1 });
      session.net.link(0, 102).set({ latency: 5000 });
      session.run(30);
      closed$.next();
      session.run(1000);
      return {
        seen,
        pages: session.machines.map(({ page }) => [ticksOf(page), page.events, page.worlds]),
      };
    };
    const { seen, pages } = played(true);
    expect([pages, seen[5].last.tick > 1900]).toEqual([played(false).pages, true]);
  });

  it('send all who catch up a bounded number of bytes a second', () => {
    let bytes = 0;
    const { machines, run, watchThrough } = watched({
      wrap: (link, _, to) =>
        to > 100 ? { ...link, send: (page) => ((bytes += page.length), link.send(page)) } : link,
    });
    run(6000, () => machines[0].say('x'.repeat(60)));
    const all = Array.from({ length: 8 }, () => watchThrough(0));
    run(60);
    bytes = 0;
    run(300);
    expect([bytes / 5 < 270_000, bytes / 5 > 150_000]).toEqual([true, true]);
    run(1200);
    expect(all.map(({ last }) => last.phase)).toEqual(Array(8).fill('playing'));
  });
});
