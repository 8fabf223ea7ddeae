import { measurePads } from 'marblepad';
import { marbleTest } from 'marblepad/marbles';
import { describe, it } from 'vitest';

const measures = (diagram, previous, calibration) =>
  marbleTest(({ raw, expectObservable }) => {
    const source = raw(`tick -----t--t\n${diagram}\na = -0.8; o = {"value":1,"id":"Other"}`);
    expectObservable(source.pipe(measurePads(source.tick$, previous))).toBe('s----c--(d|)', {
      s: { step: 'sweep' },
      c: { step: 'centre' },
      d: { step: 'done', calibration },
    });
  });

describe('measurePads', () => {
  it('finds the ends and the centre of each axis of each pad', () =>
    measures(
      `
      pad0                 p--------
      pad1.PadConnected    o--------
      PadLeftX             -a9---1--
      pad1.PadLeftTrigger  -08---0--
      pad1.PadAxis2        -<>---<--`,
      undefined,
      {
        'Virtual pad': { PadLeftX: { min: -0.8, centre: 0.1, max: 0.9 } },
        Other: {
          PadLeftTrigger: { min: -1, centre: 0, max: 0.8 },
          PadAxis2: { min: -1, centre: -1, max: 1 },
        },
      },
    ));

  it('replaces the axes that moved, and leaves the rest as they were', () => {
    const old = { min: -1, centre: 0.3, max: 1 };
    measures(
      `
      pad0      p--------
      PadLeftX  -a0------
      PadLeftY  -10------
      PadSouth  -pr------`,
      { 'Virtual pad': { PadLeftX: old, PadLeftY: old }, Absent: { PadLeftX: old } },
      {
        'Virtual pad': { PadLeftX: { min: -0.8, centre: 0, max: 1 }, PadLeftY: old },
        Absent: { PadLeftX: old },
      },
    );
  });

  it('does not take a wobble across a sideways sweep for the whole range', () =>
    measures(
      `
      pad0      p--------
      PadLeftX  -a9---0--
      PadLeftY  -03---0--`,
      {},
      {
        'Virtual pad': {
          PadLeftX: { min: -0.8, centre: 0, max: 0.9 },
          PadLeftY: { min: -1, centre: 0, max: 1 },
        },
      },
    ));

  it('ignores a pad that left, and the zero of a cancellation', () =>
    measures(
      `
      pad0               p---r----
      pad1.PadConnected  o--------
      PadLeftX           -a9------
      pad1.PadLeftX      -9B------`,
      {},
      {},
    ));
});
