import { describe, expect, it } from 'vitest';
import { serve, useChromium } from '../support/browsers.js';

const site = serve('test/browser/controls');
const openPage = useChromium();

describe('showPrompt', () => {
  it('follows a rebinding, is not redrawn by other changes, and stops when unsubscribed', async () => {
    const page = await openPage(site.url);
    const seen = await page.evaluate(() => {
      const { controller, pad, ui } = window;
      const target = document.createElement('p');
      const controls = pad.playerControls(controller);
      const rebind = (key) => controls.rebind(controls.getSnapshot().rows[0].keyboard[0], key);
      const prompt = ui.showPrompt(target, controller, 'jump');
      const first = target.firstChild;
      controller.leave('menu');
      const isKept = target.firstChild === first;
      rebind('KeyJ');
      const rebound = target.textContent;
      prompt.unsubscribe();
      rebind('KeyK');
      return [first.textContent, isKept, rebound, target.textContent];
    });
    expect(seen).toEqual(['Space', true, 'J', 'J']);
  });

  it('uses the game’s words, and empties the element for an action with no control', async () => {
    const page = await openPage(site.url);
    const seen = await page.evaluate(() => {
      const { pad, ui } = window;
      const controller = pad.createController({ jump: 'Space', run: 'PadWest' });
      const words = { controls: { 'key-space': 'Leertaste' } };
      return ['jump', 'run'].map((action) => {
        const target = Object.assign(document.createElement('p'), { textContent: '?' });
        ui.showPrompt(target, controller, action, { words });
        return target.textContent;
      });
    });
    expect(seen).toEqual(['Leertaste', '']);
  });

  it('shows the letter on the player’s keyboard once the layout has loaded', async () => {
    const before = () => (navigator.keyboard.getLayoutMap = async () => new Map([['KeyF', 'u']]));
    const page = await openPage(site.url, { before });
    await page.evaluate(() => {
      window.ui.showPrompt(document.getElementById('fire'), window.controller, 'fire');
    });
    await expect.poll(() => page.textContent('#fire')).toBe('U');
  });

  it('prefers its own state, keeps the prompt when that is removed, and refuses an unknown one', async () => {
    const page = await openPage(site.url);
    const seen = await page.evaluate(() => {
      const { controller, ui } = window;
      const target = document.createElement('p');
      const show = () => ui.showPrompt(target, controller, 'jump', { state: 'car' });
      controller.addState('car', { map: { jump: 'KeyH' } });
      show();
      controller.removeState('car');
      try {
        show();
      } catch (error) {
        return [target.textContent, error.message];
      }
    });
    expect(seen).toEqual(['H', expect.stringContaining('There is no input state "car".')]);
  });
});
