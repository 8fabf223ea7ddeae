// Thirteen things that a player expects. A library's file exports `create(controls)`, which binds
// one action to key codes, 'MouseRight' or 'PadRightTrigger' and returns:
//   frame()          runs a frame, and gives { isDown, presses } with the presses so far
//   rebind(code), setActive(isActive)          if it can
// and, if it has them, `createShortcuts()` and `createDirection()`. `lacks` lists controls.
import { plugInPad } from '../harness/stand-in-pad.js';

const fire = (type, fields, target) =>
  globalThis.benchPage.send(globalThis.benchPage.makeEvent(type, fields), target);
const keyOf = (code) => (code.startsWith('Key') ? code[3].toLowerCase() : code.replace('Left', ''));
const down = (code, fields, target) =>
  fire('keydown', { code, key: keyOf(code), ...fields }, target);
const up = (code, fields) => fire('keyup', { code, key: keyOf(code), ...fields });

function setTrigger(pad, value) {
  // Chromium calls a trigger pressed above 30 of 255.
  Object.assign(pad.buttons[7], { value, pressed: value > 30 / 255 });
  pad.timestamp++;
}

const withAction = (name, controls, test, needs) => ({
  name,
  run(library) {
    if (controls.some((control) => library.lacks.includes(control))) return undefined;
    const game = library.create(controls);
    game.frame();
    return needs && !game[needs] ? undefined : test(game);
  },
});

/** Holds A, checks that it shows, and lets `then` finish. */
const whileHeld = (name, then, needs) =>
  withAction(
    name,
    ['KeyA'],
    (game) => {
      down('KeyA');
      return game.frame().isDown && then(game);
    },
    needs,
  );

export const BEHAVIOURS = [
  withAction('A tap shorter than a frame counts', ['KeyA'], (game) => {
    down('KeyA');
    up('KeyA');
    return game.frame().presses === 1;
  }),
  withAction('Of two keys on one action, one can be let go', ['KeyA', 'KeyB'], (game) => {
    down('KeyA');
    down('KeyB');
    game.frame();
    up('KeyA');
    const isStillDown = game.frame().isDown;
    up('KeyB');
    return isStillDown && !game.frame().isDown;
  }),
  whileHeld('Blur lets go', (game) => {
    document.hasFocus = () => false;
    window.dispatchEvent(new Event('blur'));
    game.frame();
    return !game.frame().isDown;
  }),
  whileHeld('Auto-repeat is no new press', (game) => {
    for (let count = 0; count < 3; count++) {
      down('KeyA', { repeat: true });
      game.frame();
    }
    return game.frame().presses === 1;
  }),
  whileHeld('A keyup lost under Meta does not stick', (game) => {
    down('MetaLeft', { metaKey: true });
    down('KeyA', { metaKey: true, repeat: true });
    game.frame();
    up('MetaLeft');
    return !game.frame().isDown;
  }),
  withAction('Typing in a text field is no input', ['KeyA'], (game) => {
    const field = document.body.appendChild(document.createElement('input'));
    field.focus();
    down('KeyA', {}, field);
    return !game.frame().isDown;
  }),
  withAction('Unplugging lets go', ['PadRightTrigger'], (game) => {
    const { pad, unplug } = plugInPad();
    game.frame();
    setTrigger(pad, 1);
    const wasDown = game.frame().isDown;
    unplug();
    game.frame();
    return wasDown && !game.frame().isDown;
  }),
  withAction('A trembling trigger presses once', ['PadRightTrigger'], (game) => {
    const { pad } = plugInPad();
    game.frame();
    // It passes every level, so it trembles at whichever threshold the library has.
    for (let step = 0; step <= 240; step++) {
      setTrigger(pad, Math.min(Math.max(step / 200 + (step % 2 ? 0.02 : -0.02), 0), 1));
      game.frame();
    }
    return game.frame().presses === 1;
  }),
  whileHeld(
    'Rebinding while held does not stick',
    (game) => {
      game.rebind('KeyB');
      up('KeyA');
      const isStuck = game.frame().isDown;
      down('KeyB');
      return !isStuck && game.frame().isDown;
    },
    'rebind',
  ),
  {
    name: 'Ctrl+S is not also S',
    run({ createShortcuts }) {
      const frame = createShortcuts?.();
      if (!frame) return undefined;
      down('ControlLeft', { ctrlKey: true });
      down('KeyS', { ctrlKey: true });
      const { save, crouch } = frame();
      return save && !crouch;
    },
  },
  {
    name: 'A diagonal has length 1',
    run({ createDirection }) {
      const frame = createDirection?.();
      if (!frame) return undefined;
      down('KeyW');
      down('KeyD');
      const { x, y } = frame();
      return Math.abs(Math.hypot(x, y) - 1) < 1e-6 && x !== 0 && y !== 0;
    },
  },
  withAction('A second mouse button counts', ['MouseRight'], (game) => {
    // A browser reports the second button as a pointermove.
    for (const [type, button, buttons] of [
      ['pointerdown', 0, 1],
      ['pointermove', 2, 3],
    ]) {
      fire(type, { pointerType: 'mouse', pointerId: 1, button, buttons }, game.element);
      fire('mousedown', { button, buttons }, game.element);
    }
    return game.frame().isDown;
  }),
  whileHeld(
    'A context switch while held does not stick',
    (game) => {
      game.setActive(false);
      const staysDown = game.frame().isDown;
      up('KeyA');
      game.frame();
      game.setActive(true);
      return !staysDown && !game.frame().isDown;
    },
    'setActive',
  ),
];

export function judge(index, library) {
  const isRight = BEHAVIOURS[index].run(library);
  return isRight === undefined ? '—' : isRight ? 'yes' : 'no';
}
