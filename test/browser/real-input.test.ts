// Real X events, since a scripted browser neither repeats keys nor loses the focus.
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { serve } from '../support/browsers.js';
import { openInX, X_BROWSERS } from '../support/x-browsers.js';

const site = serve('test/browser/page');

describe.skipIf(X_BROWSERS.length === 0).each(['chromium', 'firefox', 'webkit'])('%s', (name) => {
  let page, x;
  const heard = () => page.evaluate(() => window.heard.join(' '));
  const hears = (events) => expect.poll(heard).toBe(events);
  const holds = (test) => expect.poll(() => page.evaluate(test)).toBe(true);
  /** Puts HTML where the pointer is, and gives that place in the page. */
  const putUnderPointer = (html) =>
    page.evaluate((html) => {
      const { x, y } = window.clickedAt;
      const style = `position:fixed;left:${x - 30}px;top:${y - 10}px`;
      document.body.insertAdjacentHTML('beforeend', `<div style="${style}">${html}</div>`);
      return new Promise((resolve) =>
        requestAnimationFrame(() => requestAnimationFrame(() => resolve(true))),
      );
    }, html);

  beforeAll(async () => {
    ({ x } = page = await openInX(name, site.url));
    return page.close;
  });

  beforeEach(async () => {
    x('keyup w keyup Shift_L mouseup 1 mouseup 3');
    await page.goto(site.url);
    page.focus();
    await expect
      .poll(() => (x('mousemove 300 350 click 1'), page.evaluate(() => !!window.clickedAt)))
      .toBe(true);
    await holds(() => document.hasFocus());
    // Or the next click would be a double one.
    await sleep(600);
    await page.evaluate(() => {
      const { pad, rxjs } = window;
      const used$ = new rxjs.BehaviorSubject({});
      Object.assign(window, { heard: [], motion: [0, 0], repeats: 0, used$ });
      addEventListener('keydown', ({ repeat }) => (window.repeats += repeat));
      rxjs
        .merge(pad.keyboard(), pad.mouse({ preventDefault: [used$] }))
        .subscribe(({ control, value, x, y, delta, cancelled }) => {
          if (delta) window.motion = [window.motion[0] + x, window.motion[1] + y];
          if (x === undefined)
            window.heard.push(cancelled ? `${control}!` : (value ? '+' : '-') + control);
        });
    });
  });

  it('makes one press of a key that repeats', async () => {
    x('keydown w');
    await holds(() => window.repeats > 3);
    x('keyup w');
    await hears('+KeyW -KeyW');
  });

  it('walks after a click on a slider, which keeps its arrows', async () => {
    await putUnderPointer('<input type="range" style="margin:0">');
    x('click 1');
    await holds(() => document.activeElement.type === 'range');
    const value = () => page.evaluate(() => document.activeElement.valueAsNumber);
    const before = await value();
    x('key Right key w');
    await hears('+KeyW -KeyW');
    expect(await value()).toBe(before + 1);
  });

  it.each([
    ['', false],
    ['tabindex="0"', false],
    ['tabindex="0"', true],
  ])(
    'leaves a password to a field in the closed root of <div %s>, which delegates the focus: %s',
    async (attribute, delegatesFocus) => {
      await putUnderPointer(`<div id="host" ${attribute}></div>`);
      await page.evaluate(
        (init) => {
          const root = document.querySelector('#host').attachShadow(init);
          root.innerHTML = '<input type="password">';
          window.field = root.firstChild;
          document.body.insertAdjacentHTML('beforeend', '<p contenteditable>chat</p>');
          document.querySelector('p').focus();
          window.field.focus();
        },
        { mode: 'closed', delegatesFocus },
      );
      const holdsText = (text) =>
        expect.poll(() => page.evaluate(() => window.field.value)).toBe(text);
      x('key w a');
      await holdsText('wa');
      await page.evaluate(() => window.field.blur());
      x('click 1 key End s d');
      await holdsText('wasd');
      await hears('+MouseLeft -MouseLeft');
    },
  );

  it.each([
    ['an input in it', '<input class="chat"></div>'],
    ['editable text beside it', '</div><p class="chat" contenteditable>chat</p>'],
  ])('walks in a <div> that has taken the focus from %s', async (_, rest) => {
    await putUnderPointer(
      `<div id="game" tabindex="0" style="user-select:none;width:90px;padding-top:40px">${rest}`,
    );
    await page.evaluate(() => document.querySelector('.chat').focus());
    x('click 1');
    await holds(() => document.activeElement.id === 'game');
    x('key w');
    await hears('+MouseLeft -MouseLeft +KeyW -KeyW');
  });

  it('frees a pointer that is locked after the click has unsubscribed', async () => {
    await page.evaluate(() => {
      const canvas = document.querySelector('canvas');
      const subscription = window.pad.pointerLock(canvas).subscribe();
      canvas.addEventListener('click', () => subscription.unsubscribe());
      window.changes = 0;
      document.addEventListener('pointerlockchange', () => window.changes++);
    });
    x('click 1');
    await holds(() => window.changes === 2 && !document.pointerLockElement);
  });

  it('keeps Shift down while the mouse moves', async () => {
    for (let press = 0; press < 10; press++)
      x('mousemove_relative 2 1 keydown Shift_L mousemove_relative 1 2 sleep 0.06 keyup Shift_L');
    await hears(Array(10).fill('+ShiftLeft -ShiftLeft').join(' '));
  });

  it('lets no key stick under a native drag', async () => {
    await putUnderPointer('<div draggable="true" style="width:60px;height:30px">drag</div>');
    await page.evaluate(() => addEventListener('dragend', () => (window.hasDragged = true)));
    x('keydown w sleep 0.1 mousedown 1 sleep 0.1');
    for (let move = 0; move < 6; move++) x('mousemove_relative 9 9 sleep 0.1');
    await expect.poll(heard).toContain('KeyW!');
    x('keyup w sleep 0.2 key Escape mouseup 1');
    await holds(() => window.hasDragged);
    await expect.poll(heard).toMatch(/(KeyW!|-KeyW)(?!.*\+KeyW)/);
    expect(await heard()).toMatch(/MouseLeft!/);
  });

  it.runIf(name === 'firefox')(
    'cancels a key under the menu that Shift and a right click force',
    async () => {
      await page.evaluate(() => window.used$.next({ aim: ['MouseRight'] }));
      x(
        'keydown w keydown Shift_L sleep 0.1 click 3 sleep 1 keyup w keyup Shift_L sleep 0.3 key Escape sleep 0.3',
      );
      await expect
        .poll(heard)
        .toMatch(/^\+KeyW \+ShiftLeft \+MouseRight KeyW! ShiftLeft!( -?MouseRight!?)$/);
    },
  );

  it('hears a button that is let go outside a cross-origin frame', async () => {
    await page.evaluate(() => addEventListener('message', ({ data }) => window.heard.push(data)));
    const url = site.url.replace('127.0.0.1', 'localhost');
    await putUnderPointer(`<iframe src="${url}?framed" width="90" height="60"></iframe>`);
    await hears('ready');
    x('sleep 0.5 mousemove 305 360 sleep 0.2 mousedown 1');
    await hears('ready framed+');
    x('mousemove 320 370 sleep 0.1 mousemove 600 500 sleep 0.2 mouseup 1');
    await hears('ready framed+ framed-');
  });

  it("finds a canvas's pixel in fullscreen", async () => {
    await page.evaluate(() => {
      const canvas = Object.assign(document.querySelector('canvas'), { width: 320, height: 180 });
      addEventListener('keydown', () => canvas.requestFullscreen(), { once: true });
      addEventListener(
        'pointermove',
        ({ clientX, clientY }) => (window.client = [clientX, clientY]),
      );
      window.pad.mouse({ target: canvas, size: canvas }).subscribe(({ control, x, y }) => {
        if (control === 'MousePosition') window.position = [x, y];
      });
    });
    x('key f');
    await holds(() => !!document.fullscreenElement);
    const error = () => {
      x('mousemove_relative 1 0');
      return page.evaluate(() => {
        const scale = Math.min(innerWidth / 320, innerHeight / 180);
        const bars = [innerWidth - 320 * scale, innerHeight - 180 * scale];
        const misses = bars.map(
          (bar, axis) => (window.client?.[axis] - bar / 2) / scale - window.position?.[axis],
        );
        return Math.max(...bars) > 50 ? Math.hypot(...misses) : Infinity;
      });
    };
    await expect.poll(error).toBeLessThan(0.01);
    await page.evaluate(() => document.exitFullscreen());
  });

  it("gives a press its event's time", async () => {
    await page.evaluate(() => {
      const { pad } = window;
      const timing = pad.trueTiming({ time: () => performance.now(), lag: 250 });
      const controller = pad.createController({ hit: ['KeyW'] }, { timing });
      window.errors = [];
      controller.on('hit', 'press', () =>
        window.errors.push(controller.clock.now() - event.timeStamp),
      );
      controller.run();
    });
    x('sleep 0.2 key --delay 70 w w w w w w');
    await holds(() => window.errors.length === 6);
    expect(await page.evaluate(() => Math.max(...window.errors.map(Math.abs)))).toBeLessThanOrEqual(
      1,
    );
  });

  // WebKit's test browser has no such shortcut.
  it.skipIf(name === 'webkit')('cancels a key when the focus goes to the address bar', async () => {
    x('keydown w');
    await hears('+KeyW');
    x('keydown Control_L key l keyup Control_L');
    await holds(() => !document.hasFocus());
    expect(await heard()).toMatch(/^\+KeyW .*KeyW!/);
    x('keyup w key Escape sleep 0.3 mousemove 300 380 click 1');
    await holds(() => document.hasFocus());
    await sleep(300);
    await page.evaluate(() => void (window.heard = []));
    x('key w');
    await hears('+KeyW -KeyW');
  });

  it('cancels what is held when the context menu opens', async () => {
    x('keydown w sleep 0.1 mousedown 3');
    x('sleep 1.5 keyup w mouseup 3 sleep 0.3 key Escape sleep 0.3');
    // WebKit's menu closes as the button goes up, so the Escape is the page's.
    await hears(
      `+KeyW +MouseRight KeyW! MouseRight!${name === 'webkit' ? ' +Escape -Escape' : ''}`,
    );
  });

  it('gives four edges for two overlapping buttons, and keeps a key where the menu is prevented', async () => {
    await page.evaluate(() => window.used$.next({ aim: ['MouseRight'] }));
    x('keydown w sleep 0.1 mousedown 1 mousedown 3 mouseup 1 mouseup 3 sleep 0.1 keyup w');
    await hears('+KeyW +MouseLeft +MouseRight -MouseLeft -MouseRight -KeyW');
  });

  it('sums motion under pointer lock, and cancels a key when Escape ends the lock', async () => {
    await page.evaluate(
      () =>
        void window.pad
          .pointerLock(document.querySelector('canvas'))
          .subscribe((isLocked) => (window.isLocked = isLocked)),
    );
    x('click 1');
    await holds(() => window.isLocked);
    x('sleep 0.5 mousemove_relative 1 1 sleep 0.5');
    await page.evaluate(() => Object.assign(window, { motion: [0, 0], heard: [] }) && 0);
    x(
      'mousemove_relative 10 0 sleep 0.3 mousemove_relative 20 0 sleep 0.3 mousemove_relative -- -5 7',
    );
    await expect.poll(() => page.evaluate(() => window.motion)).toEqual([25, 7]);
    x('keydown w sleep 0.1 key Escape');
    await holds(() => !window.isLocked);
    x('keyup w');
    await expect.poll(heard).toMatch(/^\+KeyW .*KeyW!/);
  });
});
