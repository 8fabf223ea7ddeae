import { describe, expect, it } from 'vitest';
import { logging, seenBy, serveFiles, untilSeen, useBlankPages } from '../support/sites.js';

const { record, replay } = useBlankPages();
const checksumOf = () => window.log;
const svg = (width) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="1"/>`;

/** A tenth of a second of silence. */
function wav() {
  const bytes = Buffer.alloc(844, 128);
  bytes.write(
    'RIFF\x44\x03\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x20\x03\0\0',
    'latin1',
  );
  return bytes;
}

const LOADERS = {
  '/level.json': `fetch('level.json').then((answer) => answer.json()).then(({ size }) => see('fetch', size))`,
  '/stream.bin': `fetch('stream.bin').then((answer) => answer.body.getReader().read()).then(({ value }) => see('stream', value.length))`,
  '/old.txt': `{ const request = new XMLHttpRequest();
    request.onload = () => see('xhr', request.responseText);
    request.open('GET', 'old.txt');
    request.send(); }`,
  '/hero.svg': `{ const image = new Image(); image.onload = () => see('image', image.width); image.src = 'hero.svg'; }`,
  '/gone.svg': `{ const image = new Image(); image.onerror = () => see('broken'); image.src = 'gone.svg'; }`,
  '/part.js': `import('./part.js').then(({ luck }) => see('import', luck > 0))`,
  '/waits.js': `import('./waits.js').then(({ text }) => see('await', text))`,
  '/plain.js': `document.head.append(Object.assign(document.createElement('script'), { src: 'plain.js', onload: () => see('onload') }))`,
  '/beep.wav': `fetch('beep.wav').then((answer) => answer.arrayBuffer()).then((bytes) => new AudioContext().decodeAudioData(bytes)).then(() => see('audio'))`,
  '/inline.svg': `inline.onload = () => see('inline'); onload = () => see('window', document.readyState)`,
};

const files = () => ({
  '/': logging(`import './main.js'`, '<img id="inline" src="inline.svg">'),
  '/main.js': `${Object.values(LOADERS).join(';\n')};
    const reader = new FileReader();
    reader.onload = () => see('reader', reader.result);
    reader.readAsText(new Blob(['read']));
    WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)).then(() => see('wasm'));
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => see('message', data);
    port2.postMessage('hello');`,
  '/level.json': '{ "size": 3 }',
  '/stream.bin': 'x'.repeat(300_000),
  '/old.txt': 'old',
  '/hero.svg': svg(7),
  '/inline.svg': svg(1),
  '/part.js': `export const luck = Math.random(); see('evaluated');`,
  '/waits.js': `see('waiting'); export const text = await (await fetch('old.txt')).text();`,
  '/plain.js': `see('script');`,
  '/beep.wav': wav(),
});
const EVERYTHING = 17;
const untilAllIn = (page) =>
  page.waitForFunction((count) => window.log.length >= count, EVERYTHING);
const delays = (paths) => Object.fromEntries(paths.map((path, index) => [path, 50 * index]));

describe("a page's loads", () => {
  it('reach it in the taped order and frame, though they now arrive in reverse', async () => {
    const site = await serveFiles(files());
    site.delays = delays(Object.keys(LOADERS));
    const { tape, log } = await record(site.url, untilAllIn, { checksumOf });
    site.delays = delays(Object.keys(LOADERS).reverse());
    const { page, ok, message } = await replay(site.url, tape, { checksumOf });
    expect(await page.evaluate(checksumOf)).toEqual(log);
    expect(ok, message).toBe(true);
    expect((await seenBy(page)).sort()).toEqual([
      'audio',
      'await old',
      'broken',
      'evaluated',
      'fetch 3',
      'image 7',
      'import true',
      'inline',
      'message hello',
      'onload',
      'reader read',
      'script',
      'stream 300000',
      'waiting',
      'wasm',
      'window complete',
      'xhr old',
    ]);
  });

  it.each(['/level.json', '/old.txt', '/hero.svg'])(
    'fail the replay if %s has changed, though the state has not',
    async (path) => {
      const site = await serveFiles(files());
      const { tape } = await record(site.url, untilAllIn, { checksumOf: () => window.log.length });
      site.files[path] += ' ';
      const { ok, message } = await replay(site.url, tape, { checksumOf: () => window.log.length });
      expect(ok).toBe(false);
      expect(message).toContain(`The server's answer has changed for: ${path.slice(1)}.`);
    },
  );

  it('that had not arrived by the end of the tape do not arrive in the replay', async () => {
    const site = await serveFiles({
      '/': logging(`see('start'); await fetch('late.txt'); see('late')`),
      '/late.txt': 'late',
    });
    site.delays['/late.txt'] = 30_000;
    const { tape } = await record(site.url, (page) => page.waitForTimeout(200), { checksumOf });
    site.delays = {};
    const { page, ok } = await replay(site.url, tape, { checksumOf });
    expect([ok, await seenBy(page)]).toEqual([true, ['start']]);
  });

  it('are named if they never come', async () => {
    const site = await serveFiles({
      '/': logging(`await fetch('a.txt'); see('in')`),
      '/a.txt': 'a',
    });
    const { tape } = await record(site.url, (page) => untilSeen(page, 'in'), { checksumOf });
    site.files['/a.txt'] = () => new Promise(() => {});
    const { ok, message } = await replay(site.url, tape, { checksumOf, timeout: 2000 });
    expect([ok, message]).toEqual([false, 'The replay waited in vain for: fetch a.txt.']);
  });

  it('stop time if the tape does not name them, and are listed', async () => {
    const site = await serveFiles({
      '/': logging(`await fetch('a.txt'); see('in')`),
      '/a.txt': 'a',
      '/b.txt': 'b',
    });
    const { tape } = await record(site.url, (page) => untilSeen(page, 'in'), { checksumOf });
    site.files['/'] = logging(`await fetch('b.txt'); see('in')`);
    site.delays['/b.txt'] = 300;
    const { page, message } = await replay(site.url, tape, { checksumOf });
    expect(await seenBy(page)).toEqual(['in']);
    expect(message).toContain('The page no longer loads: a.txt.\nThe page now also loads: b.txt.');
  });

  it("go through the test's own routes, also a script with an import()", async () => {
    const script = (speed) => `see(${speed}); await import('./part.js'); see('in');`;
    const site = await serveFiles({
      '/': logging(`import './main.js'`),
      '/main.js': script(3),
      '/part.js': '',
    });
    const before = (page) =>
      page.route('**/main.js', (route) =>
        route.fulfill({ contentType: 'text/javascript', body: script(4) }),
      );
    const { log } = await record(site.url, (page) => untilSeen(page, 'in'), { before });
    expect(log[0][2]).toBe('4');
  });
});

describe("a page's sound", () => {
  it('ends when it did, and its clocks read the same', async () => {
    const html = logging(`onclick = async () => {
      const context = new AudioContext();
      await context.resume();
      const tone = new OscillatorNode(context);
      tone.connect(new GainNode(context)).connect(context.destination);
      tone.onended = () => see('tone', context.state, context.currentTime);
      tone.start();
      tone.stop(context.currentTime + 0.1);
      const element = new Audio('beep.wav');
      element.onended = () => see('element', element.duration, element.ended);
      await element.play();
    }`);
    const { url } = await serveFiles({ '/': html, '/beep.wav': wav() });
    const play = async (page) => {
      await page.mouse.click(5, 5);
      await page.waitForFunction(() => window.log.length === 2);
    };
    const { tape, log } = await record(url, play, { checksumOf });
    const { page, ok, message } = await replay(url, tape, { checksumOf });
    expect(await page.evaluate(checksumOf)).toEqual(log);
    expect(ok, message).toBe(true);
  });
});
