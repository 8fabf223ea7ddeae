import { decodeTape, encodeTape, orThrow } from 'marblepad';
import { runReplay, shrink } from 'marblepad/marbles';
import { pageTapeContents } from 'marblepad/page';
import { recordPage, replayPage, shrinkPage, virtualPad } from 'marblepad/playwright';
import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { runCli } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { logging, seenBy, serveFiles, untilSeen, useBlankPages } from '../support/sites.js';
import { pick, walker } from '../support/walker.js';

const { newPage, record, replay } = useBlankPages();
const inScratch = scratchFolder();
const checksumOf = () => window.log;
const FROZEN = 'test/fixtures/formats/page-v1.tape';

async function walk(page) {
  await page.keyboard.down('KeyD');
  await page.waitForFunction(() => window.x > 30);
  await page.keyboard.up('KeyD');
}
const textOf = (tape) => JSON.stringify(orThrow(decodeTape(tape))) + new TextDecoder().decode(tape);
const replayFrozen = async (rules, options) =>
  replay((await serveFiles({ '/': walker(rules) })).url, readFileSync(FROZEN), options);

describe('the verdict on what a page draws', () => {
  it('passes the frozen tape, and leaves the page at its end', async () => {
    const { page, ok, message, frames } = await replayFrozen();
    expect([ok, message]).toEqual([true, `All ${frames} frames agree in what the page draws.`]);
    const { x } = await page.evaluate(pick);
    expect(x).toBeGreaterThan(30);
    await page.keyboard.down('KeyD');
    await page.waitForTimeout(200);
    expect(await page.evaluate(pick)).toEqual({ x, frames, isPainted: true });
  });

  it('names the first frame that a changed rule draws differently, and stops at a frame', async () => {
    const { ok, differsAt, message } = await replayFrozen({ speed: 0.21 });
    expect(ok).toBe(false);
    expect(message).toContain(`What the page draws first differs at frame ${differsAt},`);
    const before = await replayFrozen({ speed: 0.21 }, { frame: differsAt - 1 });
    expect([before.ok, await before.page.evaluate(pick)]).toEqual([
      true,
      { x: 0, frames: differsAt - 1, isPainted: true },
    ]);
    expect((await replayFrozen({ speed: 0.21 }, { frame: differsAt })).ok).toBe(false);
  });

  it('paints the last frame of a canvas that the page stops drawing long before the end', async () => {
    const { url } = await serveFiles({ '/': walker({ each: 'if (frames > 20) return;' }) });
    const { tape } = await record(url, (page) => page.waitForFunction(() => window.frames > 60));
    const { page, ok } = await replay(url, tape);
    expect([ok, (await page.evaluate(pick)).isPainted]).toEqual([true, true]);
  });

  it('compares the markup of a game that has no canvas', async () => {
    const game = (step) =>
      logging(`onclick = () => (score.textContent -= -${step})`, '<p id="score">0</p>');
    const site = await serveFiles({ '/': game(1) });
    const { tape } = await record(site.url, (page) => page.click('#score'));
    expect((await replay(site.url, tape)).ok).toBe(true);
    site.files['/'] = game(2);
    expect((await replay(site.url, tape)).message).toContain('first differs');
    site.files['/'] = game(1).replaceAll('score', 'points');
    expect((await replay(site.url, tape, { update: true })).message).toContain(
      'no longer get this input: pointerdown on #score (it is gone)',
    );
  });

  it.each(['inline', 'linked', 'added'])(
    'fails when the %s stylesheet changes, but not for its line ends',
    async (changed) => {
      const sheet = (kind, text) => `p {\n color: ${kind === changed ? text : 'red'} }`;
      const files = (text) => ({
        '/':
          walker() +
          `<style>${sheet('inline', text)}</style><link rel="stylesheet" href="a.css"><script>
        onclick = () => (document.head.appendChild(document.createElement('style')).textContent = ${JSON.stringify(sheet('added', text))})</script>`,
        '/a.css': sheet('linked', text),
      });
      const site = await serveFiles(files('red'));
      const { tape } = await record(site.url, async (page) => {
        await page.mouse.click(9, 9);
        // A tape that ends before the first frame has nothing to compare, and rightly fails.
        await page.waitForFunction(() => window.frames > 2);
      });
      for (const path in site.files) site.files[path] = site.files[path].replaceAll('\n', '\r\n');
      expect((await replay(site.url, tape)).ok).toBe(true);
      site.files = files('tan');
      expect((await replay(site.url, tape)).ok).toBe(false);
    },
  );

  it.each([
    ['a thrown error', 'if (x > 9) null.boom;', 'TypeError'],
    ['a rejection', 'if (x > 9) Promise.reject(new RangeError("late"));', 'RangeError: late'],
  ])('fails at %s, though all checksums agree', async (_, each, name) => {
    const { ok, error, message } = await replayFrozen({ each: `setTimeout(() => { ${each} });` });
    expect([ok, error]).toEqual([false, expect.stringContaining(name)]);
    expect(message).toMatch(/^The page threw at frame \d+: .*\nThrown at http/);
  });

  it('does not wait for ever on a hang, and the page can be used again', async () => {
    const { page, ok, message } = await replayFrozen({ each: 'while (x > 9);' }, { timeout: 2000 });
    expect([ok, message]).toEqual([
      false,
      expect.stringMatching(/^The page hung some time after frame/),
    ]);
    const { url } = await serveFiles({ '/': walker() });
    expect((await replayPage(page, FROZEN, { url })).ok).toBe(true);
  });

  it('gives the tape of a recording that a pad has hung, with that press', async () => {
    const { url } = await serveFiles({
      '/': walker({ each: 'if (navigator.getGamepads()[0]?.buttons[0].pressed) for (;;);' }),
    });
    const page = await newPage();
    const pad = await virtualPad(page);
    const recorder = await recordPage(page, { timeout: 1000 });
    await page.goto(url);
    await pad.press('PadSouth');
    const tape = await recorder.stop();
    await page.close();
    expect((await replay(url, tape, { timeout: 2000 })).message).toContain('The page hung');
  });

  it('fails a page that leaves', async () => {
    const { message } = await replayFrozen({ each: 'if (x > 9) location.reload();' });
    expect(message).toMatch(/^The page went to another address, or reloaded/);
  });
});

describe('a verdict in doubt', () => {
  it.each([
    ['a WebSocket', `new WebSocket('ws://' + location.host)`],
    ['a Worker', `new Worker(URL.createObjectURL(new Blob(['postMessage(1)'])))`],
    ['IndexedDB', `indexedDB.open('saves')`],
    ['an iframe', `document.body.append(document.createElement('iframe'))`],
    ['a closed shadow root', `document.createElement('div').attachShadow({ mode: 'closed' })`],
    ['a late script (part.js)', `await eval("imp" + "ort('./part.js')")`],
  ])('names %s, and passes only where that is allowed', async (what, script) => {
    const { url } = await serveFiles({ '/': logging(`see('start'); ${script}`), '/part.js': '' });
    const { tape } = await record(url, (page) => page.waitForTimeout(300), { checksumOf });
    const { ok, message } = await replay(url, tape, { checksumOf, update: true });
    expect([ok, message]).toEqual([false, `The page uses what a tape does not cover: ${what}.`]);
    expect((await replay(url, tape, { checksumOf, allow: [what] })).ok).toBe(true);
  });

  it.each([
    ['nothing is drawn', undefined, 'there is nothing to compare'],
    ['checksumOf gives nothing', () => window.gmae, 'checksumOf returns nothing'],
    [
      'checksumOf gives only missing fields',
      () => ({ x: window.gmae }),
      'checksumOf returns nothing',
    ],
    ['checksumOf throws', () => window.gmae.x, 'checksumOf fails at the end'],
  ])('fails where %s', async (_, checksumOf, text) => {
    const { url } = await serveFiles({ '/': logging('') });
    const { tape } = await record(url, (page) => page.keyboard.press('Space'), { checksumOf });
    const { ok, message } = await replay(url, tape, { checksumOf });
    expect([ok, message]).toEqual([false, expect.stringContaining(text)]);
  });

  it('fails a tape that is cut short, has lost checksums, or compares something else', async () => {
    const { url } = await serveFiles({ '/': walker() });
    const bytes = readFileSync(FROZEN);
    const recording = orThrow(decodeTape(bytes));
    const messageOf = async (tape, options) => (await replay(url, tape, options)).message;
    expect(await messageOf(bytes.subarray(0, -40))).toContain('The tape is incomplete');
    expect(
      await messageOf({ ...recording, checksums: recording.checksums.slice(0, -1) }),
    ).toContain('has only');
    expect(await messageOf({ ...recording, checksums: [] })).toContain('no checksums');
    expect(await messageOf(bytes, { checksumOf: () => window.x })).toContain(
      'are of what checksumOf returns',
    );
  });

  it('passes a game that records into a TapeLibrary, but not one that reads it', async () => {
    const html = logging(
      `const library = new marblepad.TapeLibrary({ game: 'test' });
       const controller = marblepad.createController({ jump: 'Space', list: 'KeyL' });
       controller.record(library.create());
       controller.on('jump', 'press', () => see('jump'));
       controller.on('list', 'press', () => library.list());
       controller.run();`,
      '<script src="marblepad.js"></script>',
    );
    const { url } = await serveFiles({
      '/': html,
      '/marblepad.js': readFileSync('dist/marblepad.min.js'),
    });
    async function verdictAfter(key) {
      const play = (page) =>
        page.keyboard
          .press(key)
          .then(() => page.keyboard.press('Space'))
          .then(() => untilSeen(page, 'jump'));
      return replay(url, (await record(url, play, { checksumOf })).tape, { checksumOf });
    }
    expect(await verdictAfter('Space')).toMatchObject({ ok: true });
    expect(await verdictAfter('KeyL')).toMatchObject({ ok: false, uncovered: ['IndexedDB'] });
  });

  it('is not given for a recording across a reload', async () => {
    const { url } = await serveFiles({ '/': walker() });
    const page = await newPage();
    const recorder = await recordPage(page);
    await page.goto(url);
    await walk(page);
    await page.reload();
    await expect(recorder.stop()).rejects.toThrow('a tape holds one load of a page');
  });
});

describe('an update', () => {
  it('renews the file under -u alone, and keeps the input', async () => {
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    const path = inScratch('walk.jsonl');
    await runCli('convert', FROZEN, path);
    const before = readFileSync(path, 'utf8');
    const { url } = await serveFiles({ '/': walker({ speed: 0.3 }) });
    const under = (updateSnapshots) =>
      replay(url, path, { update: { config: { updateSnapshots } } });
    expect((await under('missing')).message).toContain('renew the checksums with -u');
    expect(readFileSync(path, 'utf8')).toBe(before);
    expect((await under('changed')).ok).toBe(true);
    expect((await replay(url, path)).ok).toBe(true);
    const input = (text) => text.split('\n').filter((line) => /"keyboard"|"Frame"/.test(line));
    expect(input(readFileSync(path, 'utf8'))).toEqual(input(before));
    log.mockRestore();
  });

  it.each([
    ['a crash', { each: 'if (x > 9) null.boom;' }, 'The page threw'],
    ['a game that froze', { each: 'if (frames > 5) return;' }, 'now stands still'],
    [
      'a key that no longer works',
      { each: 'onkeydown = null;' },
      "runs the same without the tape's input",
    ],
    ['a place that is undefined', { each: 'pen.fillRect(window.y, 0, 1, 1);' }, 'now has a NaN'],
    [
      'a score that is NaN',
      { each: 'document.body.dataset.score = `${x * window.y}`;' },
      'now has a NaN',
    ],
    [
      'a file that is gone',
      { each: 'if (frames === 9) fetch("level.json");' },
      'now fails to load: level.json (404).',
    ],
    ['NaN', { each: 'if (frames > 100) x = NaN;' }, 'now has a NaN'],
    [
      'a game that differs each time',
      { each: 'x += performance.getEntries()[0].responseEnd;' },
      'Two replays of the same input differ',
    ],
  ])('is refused for %s', async (_, rules, text) => {
    const { ok, updated, message } = await replayFrozen(rules, { update: true });
    expect([ok, !!updated, message]).toEqual([false, false, expect.stringContaining(text)]);
  });
});

describe("a page's tape", () => {
  it('holds no password, cookie, header, query or unread storage, and lists what it does hold', async () => {
    const html = logging(
      `show.onclick = () => (secret.type = 'text');
       secret.oninput = () => secret.setAttribute('value', secret.value);
       see('token' in localStorage);
       swap.onclick = () => secret.replaceWith(Object.assign(document.createElement('input'), { value: secret.value, className: 'shown' }));
       see(localStorage.best, document.cookie.length);
       localStorage.setItem('own', 'written-here');
       see(localStorage.getItem('own'));
       await fetch('a.txt?key=in-the-query', { headers: { authorization: 'in-a-header' } });
       see('in');`,
      '<input id="who"><input id="secret" type="password"><button id="show">Show</button><button id="swap">Swap</button>',
    );
    const { url } = await serveFiles({ '/': html, '/a.txt': 'a' });
    const storageState = {
      cookies: [
        {
          name: 'session',
          value: 'in-a-cookie',
          domain: '127.0.0.1',
          path: '/',
          expires: -1,
          httpOnly: false,
          secure: false,
          sameSite: 'Lax',
        },
      ],
      origins: [
        {
          origin: new URL(url).origin,
          localStorage: [
            { name: 'best', value: '12' },
            { name: 'token', value: 'never-read' },
          ],
        },
      ],
    };
    const play = async (page) => {
      await untilSeen(page, 'in');
      await page.locator('#who').pressSequentially('ab');
      await page.locator('#secret').pressSequentially('qzq');
      await page.click('#show');
      await page.focus('#secret');
      await page.keyboard.down('KeyZ');
      await page.focus('#who');
      await page.keyboard.up('KeyZ');
      await page.click('#swap');
      await page.press('.shown', 'KeyQ');
    };
    const { tape } = await record(url, play, { context: { storageState } });
    expect(textOf(tape)).not.toMatch(/in-a-|in-the-|never-read|written-here|Key[QZ]|qz|"[qz]"/);
    expect(pageTapeContents(tape)).toEqual({
      typed: [{ field: '#who', text: 'ab' }],
      keys: 'ab',
      storage: [{ storage: 'localStorage', key: 'best', text: '12' }],
      uncovered: ['cookies', 'a password field'],
      hasCrashed: false,
    });
  });

  it("brings its storage along, and leaves the browser's alone", async () => {
    const html = logging(
      `see(localStorage.best++, Object.keys(localStorage), 'none' in localStorage); localStorage.clear(); see(localStorage.length, localStorage.best)`,
    );
    const { url } = await serveFiles({ '/': html, '/blank': '<p>' });
    const holding = (value) => ({
      storageState: {
        cookies: [],
        origins: [{ origin: new URL(url).origin, localStorage: [{ name: 'best', value }] }],
      },
    });
    const { tape } = await record(url, () => {}, { checksumOf, context: holding('12') });
    const { page, ok } = await replay(url, tape, { checksumOf, context: holding('99') });
    expect([ok, await seenBy(page)]).toEqual([true, ['12 best false', '0 ']]);
    await page.goto(`${url}blank`);
    expect(await page.evaluate(() => localStorage.best)).toBe('99');
  });

  it("replays the page's own cookies, and leaves the browser's alone", async () => {
    const html = logging(
      `for (const cookie of ['best=1', 'gone=1', 'gone=; max-age=0']) document.cookie = cookie; see(document.cookie)`,
    );
    const { url } = await serveFiles({ '/': html });
    const { tape } = await record(url, () => {}, { checksumOf });
    const { page, ok } = await replay(url, tape, { checksumOf });
    expect([ok, await seenBy(page), await page.context().cookies()]).toEqual([
      true,
      ['best=1'],
      [],
    ]);
  });

  it('is taken by inspect, convert and diff, and refused by a game', async () => {
    expect((await runCli('inspect', FROZEN)).stdout).toMatch(/^KeyD +\d+ +1 /m);
    const [text, back] = [inScratch('page.jsonl'), inScratch('back.tape')];
    await runCli('convert', FROZEN, text);
    writeFileSync(text, `\ufeff${readFileSync(text, 'utf8').replaceAll('\n', '\r\n\r\n')}`);
    await runCli('convert', text, back);
    expect((await runCli('diff', FROZEN, back)).stdout).toBe('The recordings are the same.\n');
    const game = { input: (raw$) => raw$, start: () => ({}), step() {} };
    expect(() => runReplay(readFileSync(FROZEN), game)).toThrow('the tape of a whole page');
    const { status, stdout } = await runCli(
      'verify',
      back,
      'examples/explore/lander.js',
      '--update',
    );
    expect([status, stdout]).toEqual([2, expect.stringContaining('the tape of a whole page')]);
  });

  it("is refused if it is a game's, or of a later version", async () => {
    const page = await newPage();
    const recording = orThrow(decodeTape(readFileSync(FROZEN)));
    const open = (notes) =>
      replayPage(page, orThrow(encodeTape({ ...recording, notes })), { url: 'about:blank' });
    await expect(open({})).rejects.toThrow("a game's tape, and not a page's");
    await expect(open({ 'marblepad.page': '2' })).rejects.toThrow('Update marblepad');
  });
});

describe("shrinking a page's crash", () => {
  const html = logging(
    `let isArmed; onkeydown = ({ code }) => { if (code === 'KeyB' && isArmed) null.boom; if (code === 'KeyX') undefined.other; }; onclick = () => see((isArmed = true));`,
  );
  async function play(page) {
    for (const key of 'bcd') await page.keyboard.press(key);
    await page.mouse.click(9, 9);
    await untilSeen(page, 'true');
    await page.waitForTimeout(1000);
    for (const key of 'ebx') await page.keyboard.press(key);
  }
  const pressesOn = ({ events }) =>
    events.flatMap(({ event }) => (/^(key|mouse)down$/.test(event.type) ? event.control : []));

  it('leaves the click and the key that cause it, and little of the wait', async () => {
    const { url } = await serveFiles({ '/': html });
    const { tape } = await record(url, play);
    const small = await shrinkPage(await newPage(), tape, { url });
    const recording = orThrow(decodeTape(small));
    expect(pressesOn(recording)).toEqual(['MouseLeft', 'KeyB']);
    expect(recording.duration).toBeLessThan(1000);
    expect((await replay(url, small)).error).toContain('boom');
  });

  it('keeps the loads when shrink is given the test', async () => {
    const recording = orThrow(decodeTape(readFileSync(FROZEN)));
    const requests = ({ events }) => events.filter(({ event }) => event.control === 'Request');
    const small = await shrink(recording, (candidate) => pressesOn(candidate).includes('KeyD'));
    expect([pressesOn(small), requests(small)]).toEqual([['KeyD'], requests(recording)]);
  });
});
