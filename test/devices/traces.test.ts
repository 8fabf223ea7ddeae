import { keyboard, mouse, touches } from 'marblepad';
import { merge } from 'rxjs';
import { expect, it } from 'vitest';
import { brief, fire, listenTo, mount, pretend } from '../support/dom.js';

const files = import.meta.glob('../fixtures/traces/*.jsonl', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const traces = Object.fromEntries(
  Object.entries(files).map(([path, text]) => [/([\w-]+)\.jsonl/.exec(path)[1], text]),
);

function replay(name) {
  const [CANVAS, INPUT, DIV, host] = mount('<canvas></canvas><input><div></div><div></div>');
  const inShadow = host.attachShadow({ mode: 'open' }).appendChild(document.createElement('input'));
  const targets = {
    CANVAS,
    INPUT,
    DIV,
    BODY: document.body,
    HTML: document.documentElement,
    window,
    document,
  };
  const { events } = listenTo(merge(keyboard(), mouse(), touches()));
  for (const line of traces[name].trim().split('\n')) {
    const { type, target, path0, defaultPrevented, ...fields } = JSON.parse(line);
    if (type === 'frame') continue;
    if ('locked' in fields) pretend(document, 'pointerLockElement', fields.locked ? CANVAS : null);
    if ('visibilityState' in fields)
      pretend(document, 'hidden', fields.visibilityState === 'hidden');
    const at = path0 ? inShadow : targets[target];
    if (defaultPrevented)
      at.addEventListener(type, (event) => event.preventDefault(), { once: true });
    fire(type, fields, at);
  }
  return events;
}

const edgesOf = (events) =>
  events
    .filter(({ x }) => x === undefined)
    .map(brief)
    .join(' ');
const tap = (...controls) => controls.map((control) => `+${control} -${control}`).join(' ');
const click = tap('MouseLeft');

const CONCLUSIONS = {
  'chromium-wasd-autorepeat': '+KeyW +KeyD -KeyD -KeyW +KeyA +KeyS -KeyA -KeyS',
  'chromium-subframe-tap': tap(...Array(7).fill('Space')),
  'chromium-busy-frame': tap('KeyW'),
  'chromium-focus-loss': '+KeyW KeyW!blur',
  'chromium-focus-return-held': '+KeyW KeyW!blur +KeyW -KeyW',
  'chromium-tab-switch': '+KeyD +ControlLeft KeyD!blur ControlLeft!blur',
  'chromium-iframe-focus': `+KeyW KeyW!blur ${click}`,
  'chromium-text-field-while-held': `+KeyW -KeyW ${click}`,
  'chromium-shadow-dom-input': `${click} ${tap('KeyW')}`,
  'chromium-datalist-pick': '',
  'chromium-modifiers': `+KeyW +ShiftLeft -KeyW +ShiftRight -ShiftLeft -ShiftRight ${tap('CapsLock', 'KeyW', 'CapsLock', 'PrintScreen', 'MetaLeft')}`,
  'chromium-unknown-key': tap('F24'),
  'chromium-azerty': `${tap('KeyW', 'KeyA', 'KeyS', 'KeyD', 'KeyQ', 'KeyZ', 'Semicolon', 'Digit1')} +AltRight ${tap('Digit0')} -AltRight ${tap('BracketLeft', 'KeyE')}`,
  'chromium-azerty-dead-key-input': '',
  'chromium-dead-key-canvas': tap('BracketLeft', 'KeyW', 'KeyW'),
  'chromium-dead-key-canvas-prevented': tap('BracketLeft', 'KeyW'),
  'chromium-mouse-chord':
    '+MouseLeft +MouseRight -MouseLeft -MouseRight +MouseLeft +MouseMiddle -MouseMiddle -MouseLeft',
  'chromium-right-click-menu': '+KeyW +MouseRight KeyW!blur MouseRight!blur',
  'chromium-right-click-prevented': `+KeyW ${tap('MouseRight')} -KeyW`,
  'chromium-shift-right-click': `+ShiftLeft ${tap('MouseRight')} -ShiftLeft ${tap('Escape')}`,
  'firefox-shift-right-click': `+ShiftLeft ${tap('MouseRight')} ShiftLeft!blur`,
  'chromium-mouse-back': tap('MouseBack', 'MouseForward'),
  'chromium-drag-outside': click,
  'chromium-drag-outside-captured': click,
  'chromium-wheel': `${tap('WheelDown', 'WheelDown', 'WheelUp')} +ShiftLeft ${tap('WheelDown')} -ShiftLeft +ControlLeft ${tap('WheelUp')} -ControlLeft`,
  'chromium-wheel-mode-first': tap('WheelDown', 'WheelDown', 'WheelUp'),
  'firefox-wheel-mode-first': tap('WheelDown', 'WheelDown', 'WheelUp'),
  'chromium-pointer-lock': `${click} +KeyW KeyW!blur ${click} ${click}`,
  'chromium-touch-cancel': '+Touch0 Touch0!blur',
  'chromium-touch-two-fingers': '+Touch0 +Touch1 -Touch0 -Touch1',
  'chromium-touch-tap': tap('Touch0'),
};

it.each(Object.keys(traces))('%s reaches its conclusion', (name) => {
  expect(edgesOf(replay(name))).toBe(CONCLUSIONS[name]);
});

const all = (name, wanted) =>
  replay(name)
    .filter(({ control }) => control === wanted)
    .map(({ x, y }) => [x, y]);

it('gives the wheel in pixels, on its own axes', () => {
  expect(all('chromium-wheel', 'Wheel')).toEqual([
    [0, 120],
    [0, 120],
    [0, -120],
    [120, 0],
    [0, 120],
    [0, -120],
  ]);
});

it.each(['chromium', 'firefox'])('gives a notch of %s as 120 pixels', (browser) => {
  expect(all(`${browser}-wheel-mode-first`, 'Wheel')).toEqual([
    [0, 120],
    [0, 120],
    [0, -120],
  ]);
});

it('sums locked motion to (25, 7)', () => {
  const events = replay('chromium-pointer-lock');
  const motion = events
    .slice(
      0,
      events.findIndex(({ cancelled }) => cancelled),
    )
    .filter(({ delta }) => delta);
  expect(motion.reduce(([a, b], { x, y }) => [a + x, b + y], [0, 0])).toEqual([25, 7]);
});

it('ignores the position of a cancelled touch', () => {
  expect(all('chromium-touch-cancel', 'Touch0Position')).toEqual([
    [200, 300],
    [200, 280],
  ]);
});
