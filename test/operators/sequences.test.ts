import { bind, GameClock, inputMap, ofAction, ofPhase } from 'marblepad';
import { sequences, threshold, vector } from 'marblepad';
import { lastValueFrom, map, of, pipe } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { chart, key } from '../support/lanes.js';

const fired = (moves, scheduler, options) =>
  pipe(sequences(moves, scheduler, options), ofAction(...Object.keys(moves)), ofPhase('press'));
const finds = (moves, text) =>
  chart(
    'actions',
    (scheduler, { tick$ }) =>
      fired(moves, scheduler, {
        direction: 'move',
        facing: tick$.pipe(map((tick) => (tick % 2 ? 'left' : 'right'))),
      }),
    text,
  );

const fireball = { steps: [2, 3, 6, 'punch'], window: 10 };
const code = { steps: ['up', 'up', 'down'], gap: 5 };

describe('sequences', () => {
  it('passes events on, and adds a press and a release', () =>
    chart(
      'actions',
      (scheduler) => sequences({ combo: { steps: ['a', 'b'], gap: 5 } }, scheduler),
      `
      a      pr--
      b      --pr
      =>
      a      pr-   -
      b      --p   r
      combo  --(pr)-`,
      { ordered: true },
    ));

  it('finds a code after a false start, and misses at exactly the gap', () =>
    finds(
      { code },
      `
      up    prprpr--prpr------prpr----
      down  ------pr-------pr-------pr
      =>
      code  ------p-----------------p-`,
    ));

  it('spoils a code with a wrong key, but not with a second action of the right one', () =>
    finds(
      { code },
      `
      up    prpr----prpr--
      jump  ----pr--prpr--
      down  ------pr----pr
      move  --------→r←r--
      =>
      code  ------------p-`,
    ));

  it('spoils a code with one of its own keys too many', () =>
    finds(
      { code: { steps: ['a', 'b', 'c'], gap: 5 } },
      `
      a     p     r--
      b     (prpr)---
      c     -     -pr
      =>
      code  -     ---`,
    ));

  it('does not use a press twice', () =>
    finds(
      { twice: { steps: ['a', 'a'], gap: 5 } },
      `
      a      prprprpr
      =>
      twice  --p---p-`,
    ));

  it('finds a quarter-circle on a stick, however long down was held before', () =>
    finds(
      { fireball },
      `
      move      ↓ 500ms ↘→r----
      punch     - 500ms ---prpr
      =>
      fireball  - 500ms ---p---`,
    ));

  it('finds it on keys', () =>
    chart(
      'raw',
      (scheduler) =>
        pipe(
          bind(
            inputMap({
              move: vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }),
              punch: 'KeyJ',
            }),
          ),
          threshold(),
          fired({ fireball }, scheduler, { direction: 'move' }),
        ),
      `
      KeyS      p==r---
      KeyD      -p=====
      KeyJ      -----p=
      =>
      fireball  -----p-`,
    ));

  it('misses at exactly the window', () =>
    finds(
      { fireball },
      `
      move      ↓↘→r---------↓↘→r-------
      punch     -----------pr----------p
      =>
      fireball  -----------------------p`,
    ));

  it('mirrors the motion for a player who faces left', () =>
    finds(
      { fireball },
      `
      tick      t---------t----
      move      ↓↘→r-↓↙←r-↓↙←r-
      punch     ---pr---pr---pr
      =>
      fireball  --------p------`,
    ));

  it('forgives two stray directions and any presses, but not three directions', () =>
    finds(
      { fireball },
      `
      move      ↓↙↘→↗r---↓↙↘→↗↑-
      kick      --pr------------
      punch     ------pr-------p
      =>
      fireball  ------p---------`,
    ));

  it('prefers the longest match, and lets a longer one build on a shorter', () =>
    finds(
      {
        jab: { steps: ['punch'], window: 1 },
        fireball,
        chain: { steps: [2, 3, 6, 'punch', 'kick'], gap: 5 },
      },
      `
      move      ↓↘→r-----
      punch     ---pr--pr
      kick      -----pr--
      =>
      fireball  ---p-----
      chain     -----p---
      jab       -------p-`,
    ));

  it('reads a dash through neutral, and ignores a light tilt and motion', () =>
    finds(
      { dash: { steps: [6, 5, 6], window: 10 } },
      `
      move  →rab→r
      a = [-0.3, 0]; b = [-9, 0] delta
      =>
      dash  ----p-`,
    ));

  it('forgets everything at a cancellation', () =>
    finds(
      { fireball },
      `
      move      ↓↘→B-
      punch     ----p
      =>
      fireball  -----`,
    ));

  it('mirrors the motion for a player who always faces left', () =>
    chart(
      'actions',
      (scheduler) => fired({ fireball }, scheduler, { direction: 'move', facing: 'left' }),
      `
      move      ↓↘→r-↓↙←r-
      punch     ---pr---pr
      =>
      fireball  --------p-`,
    ));

  it('finishes a motion after any amount of mashing', () =>
    finds(
      { fireball: { ...fireball, window: 1000 } },
      `
      move      ↓↘→ 400ms -
      kick      ---${'pr'.repeat(200)}-
      punch     --- 400ms p
      =>
      fireball  --- 400ms p`,
    ));

  it('names a missing scheduler, a wrong facing and a missing threshold', async () => {
    const clock = new GameClock();
    expect(() => sequences({ code })).toThrow(
      new RangeError("sequences: the scheduler must be the game's clock, but is undefined."),
    );
    expect(() => sequences({ code }, clock, { facing: 'up' })).toThrow(
      /^sequences: facing.*but is up/,
    );
    const value$ = of(key('KeyW')).pipe(bind(inputMap({ up: 'KeyW' })));
    await expect(lastValueFrom(value$.pipe(sequences({ code }, clock)))).rejects.toThrow(
      new RangeError(
        'sequences takes action events, but got values with no phase. Put threshold before it.',
      ),
    );
  });
});

describe('a charge in sequences', () => {
  const boom = { steps: [{ charge: 4, for: 5 }, 6, 'punch'], gap: 3 };
  const flash = { steps: [{ charge: 2, for: 5 }, 8, 'kick'], gap: 3 };

  it('is full at exactly its time', () =>
    finds(
      { boom },
      `
      move   ←---→r--←----→r-
      punch  -----pr-------pr
      =>
      boom   --------------p-`,
    ));

  it('lasts while the stick rolls, and is released into a diagonal', () =>
    finds(
      { boom, flash },
      `
      move   ←-↙-↖↘r--↘-↓-↙↖r-
      punch  ------pr---------
      kick   ---------------pr
      =>
      boom   ------p----------
      flash  ---------------p-`,
    ));

  it('is kept for less than the gap, and not by walking forward', () =>
    finds(
      { boom },
      `
      move   ←----r-→r-←----r--→r-←----→----
      punch  --------pr---------pr--------pr
      =>
      boom   --------p----------------------`,
    ));

  it('is not earned by walking forward before the sides change', () =>
    finds(
      { boom },
      `
      tick   --t------t-----
      move   ---←-------→r--
      punch  ------------pr-
      =>
      boom   ---------------`,
    ));

  it('fires when a button is let go, but not when it is cancelled', () =>
    finds(
      { buster: { steps: [{ charge: 'punch', for: 5 }] } },
      `
      punch   p---r-p----r-p-----B
      =>
      buster  -----------p--------`,
    ));
});
