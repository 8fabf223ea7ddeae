import { virtualPad } from 'marblepad/playwright';
import { describe, expect, it } from 'vitest';
import { logging, seenBy, serveFiles, untilSeen, useBlankPages } from '../support/sites.js';

const { newPage, record, replay } = useBlankPages();
const checksumOf = () => window.log;

/** Records, and replays in another browser context. Returns what the replayed page saw. */
async function roundTrip(html, play, { before, context } = {}) {
  const { url } = await serveFiles({ '/': html });
  const { tape, log } = await record(url, play, { checksumOf, before, context });
  const { page, message, ok } = await replay(url, tape, { checksumOf, context });
  const replayed = await page.evaluate(checksumOf);
  expect(replayed).toEqual(log.slice(0, replayed.length));
  expect(ok, message).toBe(true);
  return Object.assign(await seenBy(page), { page });
}

describe("a page's input replays", () => {
  it('keys, with their repeats and old fields', async () => {
    const html = logging(
      `hear(window, 'keydown keypress keyup', 'code key keyCode which repeat shiftKey timeStamp')`,
    );
    const seen = await roundTrip(html, async ({ keyboard }) => {
      for (const key of ['Shift', 'KeyA', 'KeyA']) await keyboard.down(key);
      await keyboard.up('KeyA');
    });
    expect(seen.map((line) => line.replace(/ \d+$/, '')).slice(1)).toEqual([
      'keydown KeyA A 65 65 false true',
      'keypress KeyA A 65 65 false true',
      'keydown KeyA A 65 65 true true',
      'keypress KeyA A 65 65 true true',
      'keyup KeyA A 65 65 false true',
    ]);
  });

  it('the mouse, a captured drag and the wheel', async () => {
    const html = logging(
      `hear(pad, 'mousedown mouseup mousemove click dblclick contextmenu mouseenter', 'button buttons offsetX clientY movementX');
       hear(pad, 'wheel', 'deltaY wheelDelta');
       hear(pad, 'pointerup', 'clientX pointerType');
       pad.onpointerdown = (event) => (pad.setPointerCapture(event.pointerId), see('captured', pad.hasPointerCapture(event.pointerId)));`,
      '<div id="pad" style="margin: 10px; width: 200px; height: 200px"></div>',
    );
    const seen = await roundTrip(html, async (page) => {
      await page.mouse.dblclick(50, 60);
      await page.mouse.wheel(0, 120);
      await untilSeen(page, 'wheel');
      await page.mouse.down({ button: 'right' });
      await page.mouse.move(400, 60, { steps: 3 });
      await page.mouse.up({ button: 'right' });
    });
    expect([...seen]).toEqual(
      expect.arrayContaining(['dblclick 0 0 40 60 0', 'captured true', 'pointerup 400 mouse']),
    );
  });

  it('two fingers', async () => {
    const html = logging(`for (const type of ['touchstart', 'touchmove', 'touchend'])
      addEventListener(type, ({ touches, changedTouches }) => see(type, touches.length, changedTouches.item(0).clientX));`);
    const play = async (page) => {
      const session = await page.context().newCDPSession(page);
      const send = (type, ...xs) =>
        session.send('Input.dispatchTouchEvent', {
          type,
          touchPoints: xs.map((x, id) => ({ x, y: 9, id })),
        });
      await send('touchStart', 20);
      await send('touchStart', 20, 300);
      await send('touchEnd');
      await untilSeen(page, 'touchend 0');
    };
    const seen = await roundTrip(html, play, { context: { hasTouch: true } });
    expect(seen.slice(0, 2)).toEqual(['touchstart 1 20', 'touchstart 2 300']);
  });

  it('two pads, though the replay has none', async () => {
    const html = logging(`
      for (const type of ['gamepadconnected', 'gamepaddisconnected']) addEventListener(type, ({ gamepad }) => see(type, gamepad.index));
      let last;
      (function poll() {
        const now = navigator.getGamepads().slice(0, 2).map((pad) => pad && [pad.buttons[0].pressed, pad.buttons[7].value, pad.axes[0]]).join('|');
        if (now !== last) see((last = now), navigator.getGamepads()[0].timestamp <= performance.now());
        requestAnimationFrame(poll);
      })();`);
    const before = async (page) => [await virtualPad(page), await virtualPad(page)];
    const play = async (_, [first, second]) => {
      await first.press('PadSouth');
      await second.tilt('PadLeftX', -0.25);
      await first.release('PadSouth');
      await first.press('PadRightTrigger', 0.5);
      await second.unplug();
    };
    expect([...(await roundTrip(html, play, { before }))]).toEqual([
      'false,0,0|false,0,0 true',
      'gamepadconnected 0',
      'true,0,0|false,0,0 true',
      'gamepadconnected 1',
      'true,0,0|false,0,-0.25 true',
      'false,0,0|false,0,-0.25 true',
      'false,0.5,0|false,0,-0.25 true',
      'gamepaddisconnected 1',
      'false,0.5,0| true',
    ]);
  });

  it('pointer lock', async () => {
    const html = logging(
      `view.onclick = () => view.requestPointerLock().then(() => see('granted'));
       document.onpointerlockchange = () => see('locked', document.pointerLockElement === view);
       onkeydown = () => document.exitPointerLock();`,
      '<canvas id="view"></canvas>',
    );
    const seen = await roundTrip(html, async (page) => {
      await page.click('#view');
      await untilSeen(page, 'granted');
      await page.keyboard.press('KeyQ');
      await untilSeen(page, 'locked false');
    });
    expect([...seen].sort()).toEqual(['granted', 'locked false', 'locked true']);
  });

  it('buttons, labels, fields and a form, each event once', async () => {
    const html = logging(
      `for (const type of ['input', 'change', 'click', 'focusin'])
         addEventListener(type, ({ target }) => see(type, target.id, target.value, target.checked, document.activeElement.id));
       form.onsubmit = (event) => (event.preventDefault(), see('submit', who.value, event.submitter.id), again.click());`,
      `<form id="form"><input id="who"><label id="label">Hard <input id="hard" type="checkbox"></label>
       <select id="level"><option>a<option>b</select><input id="volume" type="range"><button id="go">Go</button></form>
       <button id="again" hidden></button>`,
    );
    const seen = await roundTrip(html, async (page) => {
      await page.locator('#who').pressSequentially('Ann');
      await page.keyboard.press('Backspace');
      await page.click('#label', { position: { x: 2, y: 8 } });
      await page.selectOption('#level', 'b');
      await page.fill('#volume', '80');
      await page.press('#who', 'Enter');
    });
    expect(
      seen.filter((line) => /^(submit|change (hard|level|volume)|click again)/.test(line)),
    ).toEqual([
      'change hard on true hard',
      'change level b  hard',
      'change volume 80 false volume',
      'submit An go',
      'click again   who',
    ]);
    expect(await seen.page.inputValue('#who')).toBe('An');
  });

  it('the change that the page brings about by taking the focus from a field', async () => {
    const html = logging(
      `hear(who, 'change blur'); who.onkeydown = ({ key }) => void (key === 'Escape' && who.blur());`,
      '<input id="who">',
    );
    const play = async (page) => {
      await page.locator('#who').pressSequentially('Ann');
      await page.keyboard.press('Escape');
    };
    expect([...(await roundTrip(html, play))]).toEqual(['change', 'blur']);
  });

  it("dialogs, the page's and the browser's", async () => {
    const html = logging(
      `ask.onclick = () => box.showModal();
       box.onclose = () => see('closed', box.returnValue, box.returnValue && confirm('Sure?') && prompt('Name?'));`,
      '<button id="ask">Ask</button><dialog id="box"><form method="dialog"><button id="yes" value="yes">Yes</button></form></dialog>',
    );
    const seen = await roundTrip(html, async (page) => {
      page.on('dialog', (dialog) => dialog.accept('Ann'));
      await page.click('#ask');
      await page.keyboard.press('Escape');
      await untilSeen(page, 'closed');
      await page.press('#ask', 'Enter');
      await page.click('#yes');
      await untilSeen(page, 'closed yes');
    });
    expect([...seen]).toEqual(['closed  ', 'closed yes Ann']);
  });

  it('a field in a shadow root, a scroll and a resize', async () => {
    const html = logging(
      `const root = host.attachShadow({ mode: 'open' });
       root.innerHTML = '<input>';
       root.firstChild.onchange = ({ target }) => see('change', target.value);
       onscroll = () => see('scroll', scrollY);
       onresize = () => see('resize', innerWidth);
       new ResizeObserver(([{ contentRect }]) => see('observed', contentRect.width)).observe(host);`,
      '<div id="host" style="height: 3000px"></div>',
    );
    const seen = await roundTrip(html, async (page) => {
      await page.locator('input').pressSequentially('hi\n');
      await page.mouse.wheel(0, 200);
      await untilSeen(page, 'scroll 200');
      await page.setViewportSize({ width: 500, height: 600 });
      await untilSeen(page, 'observed 500');
    });
    expect([...seen]).toEqual(expect.arrayContaining(['change hi', 'resize 500', 'observed 800']));
  });

  it('a step back through the history', async () => {
    const html =
      logging(`onclick = () => (history.replaceState('menu', ''), history.pushState('play', '', '#play'), history.back());
      onpopstate = ({ state }) => see(state, location.hash);`);
    const play = (page) => page.mouse.click(5, 5).then(() => untilSeen(page, 'menu'));
    expect([...(await roundTrip(html, play))]).toEqual(['menu ']);
  });

  it('the place to which a CSS animation has moved an element', async () => {
    const html = logging(
      `setInterval(() => see(getComputedStyle(rock).left), 30)`,
      '<style>@keyframes roll { to { left: 0 } }</style><p id="rock" style="position: absolute; left: 400px; animation: roll 2s linear infinite">',
    );
    expect(
      new Set(await roundTrip(html, (page) => page.waitForFunction(() => window.log.length > 9)))
        .size,
    ).toBeGreaterThan(3);
  });

  it('the ends of animations, also under their old names', async () => {
    const html = logging(
      `hear(fresh, 'animationend webkitAnimationEnd');
       hear(old, 'webkitAnimationEnd');
       old.animate({ left: ['0', '9px'] }, 200).finished.then(() => see('finished'));`,
      '<style>@keyframes fade { to { opacity: 0 } } p { animation: fade 0.1s 0.3s }</style><p id="fresh">a<p id="old">b',
    );
    const seen = await roundTrip(html, (page) =>
      page.waitForFunction(() => window.log.length === 3),
    );
    expect([...seen].sort()).toEqual(['animationend', 'finished', 'webkitAnimationEnd']);
  });
});

describe("a page's time", () => {
  it('replays with its timers, its dates and its random numbers', async () => {
    const html = logging(`
      const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
      const beat = setInterval(() => see('beat', Date.now(), new Date().getSeconds(), crypto.randomUUID()), 30);
      setTimeout("see('text')", 5);
      requestIdleCallback(() => see('idle'));
      for (let turn = 0; turn < 20; turn++) await sleep(7);
      clearInterval(beat);
      see('done');`);
    const seen = await roundTrip(html, (page) => untilSeen(page, 'done'));
    expect([...seen]).toEqual(
      expect.arrayContaining(['text', 'idle', expect.stringMatching(/^beat/)]),
    );
  });

  it("runs no timer ahead of the window's load, which pageshow follows", async () => {
    const html = logging(`hear(window, 'load pageshow'); setTimeout(() => see('timer'), 16);`);
    expect([...(await roundTrip(html, (page) => untilSeen(page, 'timer')))]).toEqual([
      'load',
      'pageshow',
      'timer',
    ]);
  });

  it('makes timers that set each other wait 4 ms, as a browser does', async () => {
    const html = logging(`let start, turns = 0;
      (function turn() { if (++turns === 10) start = performance.now(); turns < 35 ? setTimeout(turn) : see(performance.now() - start >= 100); })()`);
    expect([
      ...(await roundTrip(html, (page) => page.waitForFunction(() => window.log.length))),
    ]).toEqual(['true']);
  });

  it('moves for a loop that waits on the clock', async () => {
    const html = logging(`onkeydown = () => {
      const start = performance.now();
      let turns = 0;
      while (performance.now() < start + 60) turns++;
      see('spun', turns);
    }`);
    expect(await roundTrip(html, (page) => page.keyboard.press('Space'))).toHaveLength(1);
  });

  it("gives a frame for each of a 144 Hz display's, with its length to a tenth of a ms", async () => {
    const before = (page) =>
      page.addInitScript(() => {
        const [wait, start] = [setTimeout.bind(window), performance.now() + 5000];
        let frames = 0;
        window.requestAnimationFrame = (callback) =>
          wait(() => callback(start + (++frames * 1000) / 144), 5);
      });
    const html = logging(`let last;
      requestAnimationFrame(function frame(time) {
        if (last) see((time - last).toFixed(1));
        last = time;
        if (log.length < 144) requestAnimationFrame(frame);
      });`);
    const seen = await roundTrip(
      html,
      (page) => page.waitForFunction(() => window.log.length === 144),
      { before },
    );
    expect(new Set(seen)).toEqual(new Set(['6.9', '7.0']));
    expect(seen.reduce((sum, ms) => sum + Number(ms), 0)).toBeCloseTo(1000, 0);
  });

  it("keeps the player's time zone, and hands a live event over untouched", async () => {
    const { url } = await serveFiles({
      '/': logging(`onkeydown = (event) => see(event.isTrusted, new Date(0).getHours())`),
    });
    const { log } = await record(url, (page) => page.keyboard.press('Space'), {
      context: { timezoneId: 'Asia/Tokyo' },
    });
    expect(log[0][2]).toBe('true 9');
  });
});

describe('virtualPad', () => {
  it('works without a recorder, and names a misspelt button', async () => {
    const { url } = await serveFiles({ '/': logging('') });
    const page = await newPage();
    const pad = await virtualPad(page, { id: 'Test pad' });
    await expect(pad.press('PadSouth')).rejects.toThrow('Call virtualPad before page.goto');
    await page.goto(url);
    await pad.press('PadEast');
    const read = () =>
      navigator.getGamepads().flatMap((pad) => (pad ? [pad.id, pad.buttons[1].pressed] : []));
    expect(await page.evaluate(read)).toEqual(['Test pad', true]);
    await expect(pad.press('PadSuoth')).rejects.toThrow('Did you mean "PadSouth"?');
  });
});
