import { threshold } from 'marblepad';
import { of } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { chart, collect } from '../support/lanes.js';

describe('threshold', () => {
  it('presses once and releases once for a trembling trigger', () =>
    chart(
      'values',
      () => threshold(),
      `
      fire  -a-b-d-e-9-3
      a = 0.49; b = 0.51; d = 0.48; e = 0.52
      =>
      fire  -c-a-c-c-c-b
      a = press 0.51; b = release 0.3`,
    ));

  it('presses exactly at the press point, and holds exactly at the release point', () =>
    chart(
      'values',
      () => threshold(),
      `
      fire  -5-a-b
      a = 0.375; b = 0.3749
      =>
      fire  -p-c-r`,
    ));

  it('calls a jump from -1 to 1 a change', () =>
    chart(
      'values',
      () => threshold(),
      `
      steer  -<->-0
      =>
      steer  -p-c-r`,
    ));

  it('takes other points, for all actions or for one', () =>
    chart(
      'values',
      () =>
        threshold({
          press: 0.2,
          release: 0.1,
          actions: { fire: { press: 0.8 }, aim: { release: 0.2 } },
        }),
      `
      walk  -2-1-0---
      fire  -7-8-7-5-
      aim   -2-1-----
      =>
      walk  -p-c-r---
      fire  -c-p-c-r-
      aim   -p-r-----`,
    ));

  it('passes a cancellation on, and never presses for one', () =>
    chart(
      'values',
      () => threshold(),
      `
      jump   -p-B
      steer  -3-U
      odd    -a--
      a = 0.9 blur
      =>
      jump   -p-a
      steer  -c-b
      odd    -d--
      a = release 0 blur; b = change 0 unplug; d = change 0.9 blur`,
    ));

  it('emits whole events with no stray fields', () =>
    expect(
      collect(
        of(
          { action: 'a', value: 1 },
          { action: 'b', value: 1, x: 0, y: 1 },
          { action: 'c', value: 5, x: 3, y: 4, delta: true },
        ).pipe(threshold()),
      ),
    ).toStrictEqual([
      { action: 'a', phase: 'press', value: 1 },
      { action: 'b', phase: 'press', value: 1, x: 0, y: 1 },
      { action: 'c', phase: 'change', value: 5, x: 3, y: 4, delta: true },
    ]));
});
