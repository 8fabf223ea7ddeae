import { GameClock, memoryTape, record } from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
import { Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { key, recordingOf } from '../support/lanes.js';

describe('record', () => {
  it('counts from subscription, and lasts until the stream ends', () => {
    const tape = memoryTape();
    marbleTest(({ raw, scheduler, expectLanes }) =>
      expectLanes(raw('KeyW -p--r-p-|').pipe(record(tape, scheduler)), '--^').toBe(
        'KeyW ----r-p-|',
      ),
    );
    expect(tape.recording()).toStrictEqual(recordingOf(6, [2, key('KeyW', 0)], [4, key('KeyW')]));
  });

  it('has the event on the tape before the game sees it, and can be read at any moment', () => {
    const [clock, source, startup] = [new GameClock(), new Subject(), Uint8Array.of(7)];
    const tape = memoryTape({ startup, fps: 30, notes: { version: '1' } });
    let seenByGame;
    const subscription = source
      .pipe(record(tape, clock))
      .subscribe(() => (seenByGame = tape.recording()));
    startup[0] = 0;
    clock.advanceBy(5);
    source.next('a');
    clock.advanceBy(5);
    expect(seenByGame).toEqual({
      ...recordingOf(5, [5, 'a']),
      startup: Uint8Array.of(7),
      fps: 30,
      notes: { version: '1' },
    });
    expect(tape.recording().duration).toBe(10);
    subscription.unsubscribe();
    clock.advanceBy(5);
    expect(tape.recording().duration).toBe(10);
  });

  it("calls a user's sink in order, and ends it once, before the completion is heard", () => {
    const [clock, source, log] = [new GameClock(), new Subject(), []];
    const sink = {
      start: (elapsed) => log.push(`start ${elapsed()}`),
      write: (time, event) => log.push(`${time} ${event}`),
      end: (duration) => log.push(`end ${duration}`),
    };
    clock.advanceBy(100);
    source.pipe(record(sink, clock)).subscribe({ complete: () => log.push('complete') });
    clock.advanceBy(3);
    source.next('a');
    source.complete();
    expect(log).toEqual(['start 0', '3 a', 'end 3', 'complete']);
  });

  it('keeps times whole and rising on a clock that steps back', () => {
    const readings = [100, 110.4, 90];
    const times = [];
    const source = new Subject();
    source
      .pipe(record({ write: (time) => times.push(time) }, { now: () => readings.shift() }))
      .subscribe();
    source.next(1);
    source.next(2);
    expect(times).toEqual([10, 10]);
  });

  it('fails with a sink that throws', () =>
    marbleTest(({ cold, scheduler, expectObservable }) =>
      expectObservable(
        cold('-a').pipe(
          record(
            {
              write: () => {
                throw 'error';
              },
            },
            scheduler,
          ),
        ),
      ).toBe('-#'),
    ));

  it('refuses a second run on one tape', () => {
    const errors = [];
    const recorded = new Subject().pipe(record(memoryTape(), new GameClock()));
    for (let run = 0; run < 2; run++)
      recorded.subscribe({ error: ({ message }) => errors.push(message) });
    expect(errors).toEqual([expect.stringContaining('A tape holds one run')]);
  });
});
