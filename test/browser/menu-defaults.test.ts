// What the default controls menu shows and offers, and a pad that a remapper shows twice.
import { expect, it } from 'vitest';
import { serve, useChromium } from '../support/browsers.js';
import { DOWN, padOn, SOUTH } from '../support/pad-hand.js';
import { installStandInPads } from '../support/stand-in-pads.js';

const site = serve('test/browser/controls');
const openPage = useChromium();
const open = () => openPage(site.url, { before: installStandInPads });

/** Replaces the page's menu with one for this map, on a controller that the test feeds and updates. */
async function openWith(map, hasPlayers = false) {
  const page = await open();
  await page.evaluate(
    ([map, hasPlayers]) => {
      const { pad, ui, Subject } = window;
      window.controller.dispose();
      const [holder, raw$] = [document.getElementById('menu'), new Subject()];
      const controller = pad.createController(map, {
        game: 'other',
        store: pad.bindingsStore,
        devices: () => raw$,
        players: hasPlayers ? pad.localPlayers() : undefined,
      });
      holder.replaceChildren();
      ui.controlsMenu(holder, controller);
      window.tap = (control, devices, lag) => {
        for (const value of [1, 0]) {
          for (const device of devices) {
            raw$.next({ device, control, value });
            controller.update(lag);
          }
          controller.update(50);
        }
        return document.activeElement.ariaLabel;
      };
    },
    [map, hasPlayers],
  );
  return page;
}

it('starts each dead zone slider at the dead zone that applies', async () => {
  const page = await openWith({
    run: 'PadLeftX',
    turn: ['PadLeftTrigger', 'PadRightX'],
    lean: { type: 'analog', control: 'PadLeftY', deadzone: 0.05 },
    pedal: { type: 'analog', control: 'PadLeftY', deadzone: 0 },
  });
  await page.getByRole('tab', { name: 'Gamepad' }).click();
  const zoneOf = (name) => page.getByRole('slider', { name: `${name}: Dead zone` }).inputValue();
  const zones = await Promise.all(['Run', 'Turn', 'Lean', 'Pedal'].map(zoneOf));
  expect(zones).toEqual(['0.15', '0.15', '0.05', '0']);
});

it('offers no Toggle for a pause key', async () => {
  const page = await openWith({ jump: 'Space', pause: 'KeyP', title: 'Escape' });
  const names = await page.getByRole('checkbox').evaluateAll((all) => all.map((a) => a.ariaLabel));
  expect(names).toEqual(['Jump: Toggle']);
});

it('saves a ticked option at once, in a tab that gets no frames', async () => {
  const page = await openWith({ jump: 'Space' });
  await page.getByRole('checkbox', { name: 'Jump: Toggle' }).check();
  const saved = await page.evaluate(() => localStorage['other:marblepad-bindings-game'] ?? '{}');
  expect(JSON.parse(saved).options).toEqual({ jump: { toggle: true } });
});

it('takes each press of a doubled pad once, when the ignored copy is a frame ahead', async () => {
  const page = await openWith({ jump: 'Space', fire: 'KeyF', dash: 'KeyD' }, true);
  await page.evaluate(() => window.tap('PadSouth', ['pad0', 'pad1'], 0));
  const tap = (control) =>
    page.evaluate((control) => window.tap(control, ['pad1', 'pad0'], 17), control);
  expect(await tap('PadDown')).toBe('Fire, Keyboard and mouse: F');
  expect(await tap('PadDown')).toBe('Dash, Keyboard and mouse: D');
  await tap('PadSouth');
  expect(await page.getByRole('dialog').count()).toBe(1);
  await tap('PadEast');
  expect(await page.textContent('.mp-status')).toBe('Nothing was changed.');
});

it("says that a button which cancels is the gamepad's, and only if there is one", async () => {
  const page = await open();
  const hint = page.getByRole('dialog').locator('.mp-hint');
  await page.keyboard.press('Enter');
  expect(await hint.textContent()).toBe('Esc cancels.');
  await page.keyboard.press('Escape');
  await padOn(page, 0, { id: 'Some pad' }).tap(DOWN, SOUTH);
  expect(await hint.textContent()).toBe('Esc or Right button on the gamepad cancels.');
});
