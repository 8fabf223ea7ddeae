import { actionState, bind, GameClock, inputMap, playback, threshold, ticks } from 'marblepad';
import { marbleTest, parseDiagram } from 'marblepad/marbles';
import { map, merge, of, take, timer, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { collect, key, recordingOf } from '../support/lanes.js';

describe('playback', () => {
  it('emits exactly what was recorded, and completes at the duration', () =>
    marbleTest(({ cold, scheduler, expectLanes }) =>
      expectLanes(
        cold('--(a|)', { a: parseDiagram('KeyW p=(rp)--|') }).pipe(playback(scheduler)),
      ).toBe('KeyW --p=(rp)--|'),
    ));

  it('stays open while its source does, and then lets go of what the recording held', () =>
    marbleTest(({ cold, scheduler, expectLanes }) =>
      expectLanes(cold('a-----|', { a: parseDiagram('KeyW p|') }).pipe(playback(scheduler))).toBe(
        'KeyW pP----|',
      ),
    ));

  it('cancels what the old recording held when a new one replaces it', () =>
    marbleTest(({ cold, scheduler, expectLanes }) => {
      const a = parseDiagram(`
        pad0           p-------
        PadLeftStick   -→------
        KeyW           -p=====r
        KeyJ           pr------
        MousePosition  a-------
        a = [1, 1]`);
      expectLanes(cold('a--b|', { a, b: parseDiagram('KeyB -p|') }).pipe(playback(scheduler))).toBe(
        `
        pad0           p--(.P)-|
        PadLeftStick   -→-P   -|
        KeyW           -p=P   -|
        KeyJ           pr--   -|
        MousePosition  a---   -|
        KeyB           ----   p|
        a = [1, 1]`,
        { ordered: true },
      );
    }));

  it.each([
    [
      'actions',
      { action: 'fire', phase: 'release', value: 0, cancelled: 'playback' },
      { action: 'aim', phase: 'change', value: 0, x: 0, y: 0, cancelled: 'playback' },
    ],
    [
      'values',
      { action: 'fire', value: 0, cancelled: 'playback' },
      { action: 'aim', value: 0, x: 0, y: 0, cancelled: 'playback' },
    ],
  ])('cancels held %s at the end if asked', (kind, ...endings) => {
    const scheduler = new VirtualTimeScheduler();
    const recording = parseDiagram('fire p-|\naim -a|\na = [0.1, 0]', kind);
    const seen = collect(of(recording).pipe(playback(scheduler, { cancelAtEnd: true })));
    scheduler.flush();
    expect(seen.slice(2)).toStrictEqual(endings);
  });

  it('gives the startup data before the first event', () => {
    const scheduler = new VirtualTimeScheduler();
    const log = [];
    of({ ...recordingOf(0, [0, 'event']), startup: Uint8Array.of(9) })
      .pipe(playback(scheduler, { onStartup: ([seed]) => log.push(seed) }))
      .subscribe((event) => log.push(event));
    scheduler.flush();
    expect(log).toEqual([9, 'event']);
  });

  it('gives way to the timers of an instant, but never to another playback', () => {
    const scheduler = new VirtualTimeScheduler();
    const ghost = (name) =>
      of(recordingOf(5, [5, `${name}1`], [5, `${name}2`])).pipe(playback(scheduler));
    const seen = collect(
      merge(
        ghost('a'),
        ghost('b'),
        timer(4, 1, scheduler).pipe(
          take(2),
          map((n) => `timer${n}`),
        ),
      ),
    );
    scheduler.flush();
    expect(seen).toEqual(['timer0', 'timer1', 'a1', 'a2', 'b1', 'b2']);
  });

  it('gives each tick the same input with 30 ms and with 20 ms display frames', () => {
    const recording = parseDiagram('KeyJ 17ms p 12ms r 19ms (pr) 60ms p 9ms |');
    const [slow, fast] = [30, 20].map((frame) => {
      const clock = new GameClock();
      const states = collect(
        of(recording).pipe(
          playback(clock),
          bind(inputMap({ jump: 'KeyJ' })),
          threshold(),
          actionState(ticks(60, clock)),
        ),
      );
      while (clock.now() < 180) clock.advanceBy(frame);
      return states.map((state) => state.events.map(({ phase }) => phase[0]).join(''));
    });
    expect(slow).toEqual(['', 'pr', '', 'pr', '', '', 'p']);
    expect(fast).toEqual(slow);
  });

  it.each([[3], [NaN], [Infinity]])('fails at an event whose time is %d after 5', (time) => {
    const scheduler = new VirtualTimeScheduler();
    const errors = [];
    of(recordingOf(9, [5, 'a'], [time, 'b']))
      .pipe(playback(scheduler))
      .subscribe({ error: ({ message }) => errors.push(message) });
    scheduler.flush();
    expect(errors).toEqual([expect.stringContaining(`events[1].time is ${time}`)]);
  });

  it('stops in the middle of an instant when unsubscribed, and leaves nothing scheduled', () => {
    const scheduler = new VirtualTimeScheduler();
    const seen = collect(
      of(recordingOf(900, [1, 'a'], [1, 'b'], [500, 'c'])).pipe(playback(scheduler), take(1)),
    );
    scheduler.flush();
    expect([seen, scheduler.now()]).toEqual([['a'], 1]);
  });

  it('keeps no memory over a million events, and unsubscribes mid-way without overflowing', () => {
    const edges = [key('KeyJ'), key('KeyJ', 0)];
    const events = Array.from({ length: 1_000_001 }, (_, time) => ({
      time,
      event: edges[time % 2],
    }));
    const scheduler = new VirtualTimeScheduler();
    const heapSizes = [];
    let count = 0;
    const subscription = of({ ...recordingOf(2e6), events })
      .pipe(
        playback(scheduler),
        bind(inputMap({ jump: 'KeyJ' })),
        threshold(),
        actionState(ticks(60, scheduler)),
      )
      .subscribe((state) => {
        count += state.events.length;
        if (scheduler.now() !== 1000 && scheduler.now() !== 1_000_000) return;
        gc();
        if (heapSizes.push(process.memoryUsage().heapUsed) === 2) subscription.unsubscribe();
      });
    scheduler.flush();
    expect(count).toBe(1_000_000);
    expect(scheduler.actions).toEqual([]);
    // Keeping even one pointer an event would be 4 MB.
    expect(heapSizes[1] - heapSizes[0]).toBeLessThan(2e6);
  });
});
