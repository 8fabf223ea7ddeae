// Each case is a page in two versions. The first must replay, and the second, which a player would call wrong, must not.
import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { logging, serveFiles, untilSeen, useBlankPages } from '../support/sites.js';

const { record, replay } = useBlankPages();
const svg = (colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0h9v9z" fill="${colour}"/></svg>`;
const FILES = { '/red.svg': svg('red'), '/blue.svg': svg('blue') };

async function verdictOnChange(html, play, options) {
  const site = await serveFiles({ ...FILES, '/': html((right) => right) });
  const { tape } = await record(site.url, play, options);
  const { page, ok, message } = await replay(site.url, tape, options);
  expect(ok, message).toBe(true);
  await page.close();
  site.files['/'] = html((_, wrong) => wrong);
  return replay(site.url, tape, { ...options, update: !!options });
}

describe('what a page shows differs when', () => {
  const PEN = `const pen = view.getContext('2d');
    const [red, blue] = await Promise.all(['red', 'blue'].map(async (name) => {
      const image = Object.assign(new Image(), { src: name + '.svg' });
      await image.decode();
      return image;
    }));`;
  const GL = `const gl = view.getContext('webgl'), program = gl.createProgram();
    for (const [kind, text] of [[gl.VERTEX_SHADER, 'uniform float x, y; void main() { gl_Position = vec4(x, y, 0, 1); }'], [gl.FRAGMENT_SHADER, 'void main() {}']]) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, text); gl.compileShader(shader); gl.attachShader(program, shader);
    }
    gl.linkProgram(program); gl.useProgram(program);`;
  const cases = {
    'two sprites swap': (is) =>
      `${PEN} pen.drawImage(${is('red', 'blue')}, 0, 0); pen.drawImage(${is('blue', 'red')}, 9, 0)`,
    'two bitmaps swap': (is) =>
      `${PEN} const both = [await createImageBitmap(red), await createImageBitmap(blue)]; pen.drawImage(both[${is(0, 1)}], 0, 0)`,
    'another canvas is drawn': (is) =>
      `${PEN} const both = [red, blue].map((image) => { const made = document.createElement('canvas'); made.getContext('2d').drawImage(image, 0, 0); return made; });
       pen.drawImage(both[${is(0, 1)}], 0, 0)`,
    'a path has another shape': (is) => `${PEN} pen.fill(new Path2D('M0 0h${is(9, 5)}v9z'))`,
    'another uniform is set': (is) =>
      `${GL} gl.uniform1f(gl.getUniformLocation(program, '${is('x', 'y')}'), 1)`,
    'another buffer is bound': (is) =>
      `${GL} const both = [1, 2].map((x) => { const made = gl.createBuffer(); gl.bindBuffer(gl.ARRAY_BUFFER, made); gl.bufferData(gl.ARRAY_BUFFER, Float32Array.of(x), gl.STATIC_DRAW); return made; });
       gl.bindBuffer(gl.ARRAY_BUFFER, both[${is(0, 1)}])`,
    'the root has another variable': (is) =>
      `${PEN} document.documentElement.style.setProperty('--x', ${is(1, 2)})`,
    'an animation goes elsewhere': (is) => `view.animate({ opacity: ${is(0, 0.5)} }, 9)`,
    'an alert says something else': (is) => `alert('You ${is('win', 'lose')}')`,
  };
  it.each(Object.entries(cases))('%s', async (_, script) => {
    const html = (is) =>
      logging(
        `${script(is)}; view.title = 'drawn'; see('drawn'); onkeydown = () => (view.title = 'pressed')`,
        '<canvas id="view"></canvas>',
      );
    const play = (page) => untilSeen(page, 'drawn').then(() => page.keyboard.press('Space'));
    expect((await verdictOnChange(html, play)).message).toContain(
      'What the page draws first differs',
    );
  });
});

describe('neither the state nor an update hides it when', () => {
  const checksumOf = () => window.log;
  const FORM = '<form id="form"><input id="who"><button id="go">Go</button></form>';
  const submit = (script) =>
    `form.onsubmit = (event) => (event.preventDefault(), see('sent')); ${script}`;
  const cases = {
    'keys are kept from a field': [
      (is) => is('', 'onkeydown = () => false'),
      'the page prevents the default of keydown',
    ],
    'a click is kept from a form': [
      (is) => is('', 'go.onclick = () => false'),
      'the page prevents the default of click',
    ],
    'a button slides out of the window': [
      (is) =>
        is(
          '',
          `go.style.position = 'fixed'; go.animate({ left: ['0', '-900px'] }, { duration: 1, fill: 'forwards' })`,
        ),
      'it is hidden or covered',
    ],
    'a button is disabled': [(is) => `go.disabled = ${is(false, true)}`, 'it is disabled'],
    'a button is hidden': [(is) => `go.hidden = ${is(false, true)}`, 'it is hidden or covered'],
    'a button is covered': [
      (is) =>
        is(
          '',
          `document.body.insertAdjacentHTML('beforeend', '<p style="position: fixed; inset: -50px">')`,
        ),
      'it is hidden or covered',
    ],
  };
  it.each(Object.entries(cases))('%s', async (_, [script, reason]) => {
    const play = (page) =>
      page
        .locator('#who')
        .pressSequentially('ab')
        .then(() => page.click('#go'));
    const { ok, message } = await verdictOnChange((is) => logging(submit(script(is)), FORM), play, {
      checksumOf,
    });
    expect([ok, message]).toEqual([false, expect.stringContaining(`(${reason})`)]);
  });

  it.each([
    [
      'a sound is never started',
      (is) =>
        `const tone = new OscillatorNode(new AudioContext()); tone.connect(tone.context.destination); hear(tone, 'ended'); ${is('tone.start(); tone.stop(0.05)', '')}`,
    ],
    [
      'a transition is gone',
      (is) =>
        `hear(box, 'transitionend'); box.style.transition = '${is('0.1s', '')}'; box.style.opacity = 0`,
    ],
  ])('%s, and the game waits for its end', async (_, script) => {
    const html = (is) => logging(`onclick = () => { ${script(is)} }`, '<p id="box">a</p>');
    const play = (page) =>
      page.click('#box').then(() => page.waitForFunction(() => window.log.length));
    const { ok, message, page } = await verdictOnChange(html, play, { checksumOf });
    expect([ok, message, await page.evaluate(checksumOf)]).toEqual([
      false,
      expect.stringContaining('It is not updated.'),
      [],
    ]);
  });
});

describe('an unchanged page replays', () => {
  async function expectReplay(files, play, options) {
    const { url } = await serveFiles({ ...FILES, ...files });
    const { tape } = await record(url, play, options);
    const { ok, message } = await replay(url, tape, options);
    expect(ok, message).toBe(true);
  }

  it('with a button that only a hover shows', () => {
    const menu =
      '<style>#go { display: none } #menu:hover #go { display: block }</style><div id="menu">Menu <button id="go">Go</button></div>';
    const play = (page) => page.hover('#menu').then(() => page.click('#go'));
    return expectReplay({ '/': logging(`go.onclick = () => (go.title = 'gone')`, menu) }, play);
  });

  it('with an inline ontransitionend, and a dialog that Escape closes after a button did', () => {
    const body = `<p id="box" style="transition: 0.05s" ontransitionend="see('ended')">a</p>
      <dialog id="ask" onclose="see('closed', returnValue)"><form method="dialog"><button id="yes" value="yes">Yes</button></form></dialog>`;
    async function play(page) {
      await page.click('#box');
      await untilSeen(page, 'ended');
      await page.click('#yes');
      await page.click('#box');
      await page.keyboard.press('Escape');
      await page.waitForFunction(
        () => window.log.filter((line) => line[2].startsWith('closed')).length === 2,
      );
    }
    const html = logging(`box.onclick = () => (box.style.opacity = 0.5, ask.showModal())`, body);
    return expectReplay({ '/': html }, play, { checksumOf: () => window.log });
  });

  it('and stands with its animations where they were at the end', async () => {
    const html = logging(
      `onclick = () => (box.title = 'sliding', box.animate({ left: ['0', '100px'] }, { duration: 1000, fill: 'forwards' }))`,
      '<p id="box" style="position: absolute">a</p>',
    );
    const { url } = await serveFiles({ '/': html });
    const { tape } = await record(url, (page) =>
      page.click('#box').then(() => page.waitForTimeout(1500)),
    );
    const { page } = await replay(url, tape);
    expect((await page.locator('#box').boundingBox()).x).toBe(100);
  });

  it('and so does one that now prevents a default which it has no use for', async () => {
    const html = (is) =>
      logging(
        `for (const type of ['keydown', 'pointerdown']) addEventListener(type, (event) => { see(type); ${is('', 'event.preventDefault()')} })`,
        '<p id="box">a</p>',
      );
    const play = (page) => page.click('#box').then(() => page.keyboard.press('KeyA'));
    const { ok, updated } = await verdictOnChange(html, play, { checksumOf: () => window.log });
    expect([ok, updated]).toEqual([true, undefined]);
  });

  it('after a screenshot, which hides the caret', () =>
    expectReplay({ '/': logging('', '<input style="left:0"><input>') }, async (page) => {
      await page.locator('input').first().pressSequentially('a');
      await page.screenshot();
    }));

  it('with a script that has an integrity hash and an import()', () => {
    const script = `onkeydown = () => see('pressed'); window.later = () => import('./part.js');`;
    const tag = `<script src="game.js" integrity="sha256-${createHash('sha256').update(script).digest('base64')}"></script>`;
    const play = (page) => page.keyboard.press('Space').then(() => untilSeen(page, 'pressed'));
    return expectReplay({ '/': logging('', tag), '/game.js': script }, play, {
      checksumOf: () => window.log,
    });
  });
});
