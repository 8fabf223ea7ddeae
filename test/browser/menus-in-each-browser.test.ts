import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { serve } from '../support/browsers.js';
import { anyLayout, faultsOf, STYLES } from '../support/layouts.js';
import { openInX, X_BROWSERS } from '../support/x-browsers.js';

const site = serve('test/browser/controls');

async function open(name) {
  const page = await openInX(name, `${site.url}?setup=${encodeURIComponent('{"isBare":true}')}`);
  onTestFinished(page.close);
  page.focus();
  page.x('mousemove 8 400 click 1');
  await expect.poll(() => page.evaluate(() => document.hasFocus())).toBe(true);
  return page;
}

describe.each(X_BROWSERS)('in %s', (name) => {
  it('real keys swap two bindings and close the menu, and the game hears only what follows', async () => {
    const { x, evaluate } = await open(name);
    await evaluate(() => window.openControls());
    x('key --delay 200 Down Return space Return Escape space f');
    await expect.poll(() => evaluate(() => window.pressed)).toEqual(['fire', 'jump']);
  });

  it('the arrows reach every control of generated layouts', async () => {
    const { evaluate } = await open(name);
    await evaluate((styles) => {
      document.head.appendChild(document.createElement('style')).textContent = styles;
      window.ui.navigateMenu(document.getElementById('menu'), window.controller);
    }, `${STYLES} body { max-width: none !important; }`);
    for (const html of fc.sample(anyLayout, { seed: 1, numRuns: 15 }))
      expect((await evaluate(faultsOf, html)).faults).toEqual([]);
  });
});
