import { chord, vector } from 'marblepad';
import { describe, it } from 'vitest';
import { binds, wasd } from '../support/binds.js';

describe('chord', () => {
  const editor = { save: chord('Control', 'KeyS'), back: 'KeyS', forward: 'KeyW' };

  it('does not fire S for Ctrl+S, however often S is tapped', () =>
    binds(
      editor,
      `
      ControlRight  -p========r----
      KeyS          ---p=r-p=r--p=r
      =>
      save          ---p=r-p=r-----
      back          ------------p=r`,
    ));

  it('cancels S when Ctrl joins it', () =>
    binds(
      editor,
      `
      KeyS         -p=====r
      ControlLeft  ---p=r--
      =>
      save         ---p=r--
      back         -p=C----`,
    ));

  it('fires both if suppression is off', () =>
    binds(
      editor,
      `
      ControlLeft  -p=====r
      KeyS         ---p=r--
      =>
      save         ---p=r--
      back         ---p=r--`,
      { suppressSubsets: false },
    ));

  it('does not block W while Shift is held for running', () =>
    binds(
      { run: 'Shift', forward: 'KeyW', item: chord('Shift', 'Digit1') },
      `
      ShiftLeft  -p=======r
      KeyW       ---p=r----
      Digit1     -------pr-
      =>
      run        -p=====C--
      forward    ---p=r----
      item       -------pr-`,
    ));

  it('makes 1 wait for a fresh press after Shift+1', () =>
    binds(
      { a: chord('Shift', 'Digit1'), b: 'Digit1' },
      `
      ShiftLeft  -p===r-----
      Digit1     ---p===r-p-
      =>
      a          ---p=r-----
      b          ---------p-`,
    ));

  it('lets the longest of several chords win', () =>
    binds(
      {
        save: chord('Control', 'KeyS'),
        saveAs: chord('Control', 'Shift', 'KeyS'),
        other: chord('Alt', 'KeyS'),
      },
      `
      ControlLeft  p============
      ShiftLeft    -p===r-----p=
      KeyS         ---p===r-p===
      =>
      save         ---------p=C-
      saveAs       ---p=r-----p=`,
    ));

  it('does not suppress a chord that merely overlaps, or one of its own length', () =>
    binds(
      { a: chord('KeyA', 'KeyB', 'KeyC'), b: chord('KeyC', 'KeyD'), c: chord('KeyD', 'KeyC') },
      `
      KeyA  p====
      KeyB  p====
      KeyD  p====
      KeyC  --p=r
      =>
      a     --p=r
      b     --p=r
      c     --p=r`,
    ));

  it('matches one side of a modifier with either side', () =>
    binds(
      {
        left: 'ShiftLeft',
        item: chord('Shift', 'Digit1'),
        any: 'Alt',
        map: chord('AltLeft', 'KeyM'),
      },
      `
      ShiftLeft  p======
      Digit1     --p====
      AltLeft    ----p==
      KeyM       ------p
      =>
      left       p=C----
      item       --p====
      any        ----p=C
      map        ------p`,
    ));

  it('takes only its own key out of a vector', () =>
    binds(
      { move: vector(wasd), save: chord('Control', 'KeyS') },
      `
      KeyD         p=====r
      ControlLeft  -p=====
      KeyS         --p=r--
      =>
      move         →-----0
      save         --p=r--`,
    ));

  it('does not press the opposite key when it takes one that was down', () =>
    binds(
      { move: vector(wasd), save: chord('Control', 'KeyS') },
      `
      KeyS         p====
      KeyW         -p===
      ControlLeft  ---p=
      =>
      move         ↓0---
      save         ---p=`,
    ));

  it('works across devices, and gives the value of its last control', () =>
    binds(
      { boost: chord('Shift', 'PadRightTrigger') },
      `
      ShiftLeft        -p=====r
      PadRightTrigger  --4-9---
      =>
      boost            --4-9--0`,
    ));

  it('passes motion only while the other controls are down', () =>
    binds(
      { orbit: chord('MouseRight', 'MouseMove'), point: 'MouseMove' },
      `
      MouseRight  ---p===r--
      MouseMove   -a---a---a
      a = [1, 2]
      =>
      orbit       -----a----
      point       -a-------a
      a = [1, 2] delta`,
    ));
});
