import { analog, axis, chord, displayName, halfAxis, promptOf, stick, vector } from 'marblepad';
import { expect, it } from 'vitest';

it.each([
  ['KeyW', 'W'],
  ['Digit1', '1'],
  ['Numpad1', 'Numpad 1'],
  ['F12', 'F12'],
  ['PageDown', 'Page Down'],
  ['ControlRight', 'Right Ctrl'],
  ['ShiftLeft', 'Left Shift'],
  ['Escape', 'Esc'],
  ['constructor', 'constructor'],
  ['PadButton17', 'Button 17'],
  ['Touch0Position', 'Touch 0 Position'],
  ['PadRightY', 'Right Stick Y'],
  ['MouseLeft', 'Left Click'],
  ['MouseRight', 'Right Click'],
  ['MouseMiddle', 'Middle Click'],
  ['WheelUp', 'Wheel Up'],
  [chord('Control', 'KeyS'), 'Ctrl + S'],
  [axis('ArrowLeft', 'ArrowRight'), '← / →'],
  [axis('ArrowUp', 'ArrowDown'), '↑ / ↓'],
  [vector({ up: 'KeyW', down: 'KeyS', left: 'KeyA', right: 'KeyD' }), 'W / A / S / D'],
  [
    vector({ up: 'PadUp', down: 'PadDown', left: 'PadLeft', right: 'PadRight' }),
    'D-pad Up / D-pad Left / D-pad Down / D-pad Right',
  ],
  [stick('PadLeftStick'), 'Left Stick'],
  [analog('MouseMove', { scale: 2 }), 'Mouse'],
  [halfAxis('PadLeftX', 'negative'), 'Left Stick Left'],
  [halfAxis('PadLeftX', 'positive'), 'Left Stick Right'],
  [halfAxis('PadRightY', 'negative'), 'Right Stick Up'],
  [halfAxis('PadRightY', 'positive'), 'Right Stick Down'],
  [halfAxis('PadAxis5', 'negative'), 'Axis 5 −'],
])('calls %j "%s"', (binding, name) => expect(displayName(binding)).toBe(name));

it('names punctuation by its mark', () => {
  const codes =
    'Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash';
  expect(
    codes
      .split(' ')
      .map((code) => displayName(code))
      .join(''),
  ).toBe("-=[]\\;'`,./");
});

it("follows the player's keyboard layout", () => {
  const keyboard = new Map([
    ['KeyW', 'z'],
    ['Minus', 'ß'],
    ['Space', ' '],
  ]);
  expect(['KeyW', 'Minus', 'Space', 'KeyE'].map((code) => displayName(code, { keyboard }))).toEqual(
    ['Z', 'ß', 'Space', 'E'],
  );
});

it.each([
  ['Xbox 360 Controller (XInput STANDARD GAMEPAD)', 'A RT Xbox'],
  ['Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)', 'Cross R2 PS'],
  ['54c-9cc-Wireless Controller', 'Cross R2 PS'],
  ['DualSense Extended Gamepad', 'Cross R2 PS'],
  ['057e-2009-Gamepad', 'B ZR Home'],
  ['Pro Controller Extended Gamepad', 'B ZR Home'],
  ['Other Pro Controller 057e-2009-', 'A RT Xbox'],
])('labels the buttons of %s', (pad, labels) => {
  expect(
    ['PadSouth', 'PadRightTrigger', 'PadHome']
      .map((button) => displayName(button, { pad }))
      .join(' '),
  ).toBe(labels);
});

const usb = (name, vendor, product) =>
  `${name} (STANDARD GAMEPAD Vendor: ${vendor} Product: ${product})`;

it.each([
  [usb('HORI CO.,LTD. HORIPAD S', '0f0d', '00c1'), 'nintendo'],
  [usb('HORI CO.,LTD. POKKEN CONTROLLER', '0f0d', '0092'), 'nintendo'],
  [usb('HORI CO.,LTD. HORIPAD mini4', '0f0d', '00ee'), 'playstation'],
  ['f0d-84-Fighting Commander', 'playstation'],
  [usb('HORI CO.,LTD. HORIPAD ONE', '0f0d', '0067'), 'xbox'],
  [usb('Core (Plus) Wired Controller', '20d6', 'a711'), 'nintendo'],
  [usb('PowerA Enhanced Wired Controller', '20d6', '2001'), 'xbox'],
  [usb('Faceoff Wired Pro Controller', '0e6f', '0180'), 'nintendo'],
  [usb('Razer Raiju', '1532', '1000'), 'playstation'],
  [usb('USB Gamepad', '0079', '0011'), 'generic'],
])('knows the family of %s', (pad, family) =>
  expect(promptOf('PadSouth', { pad }).family).toBe(family),
);

it.each([
  [usb('Wireless Controller', '054c', '0ce6'), 'Create / Options'],
  ['DualSense Wireless Controller Extended Gamepad', 'Create / Options'],
  [usb('Wireless Controller', '054c', '09cc'), 'Share / Options'],
  [usb('Sony PLAYSTATION(R)3 Controller', '054c', '0268'), 'Select / Start'],
])('calls the middle buttons of %s %s', (pad, labels) =>
  expect(displayName(axis('PadSelect', 'PadStart'), { pad })).toBe(labels),
);
