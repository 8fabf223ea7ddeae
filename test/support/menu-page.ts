// The page in test/browser/controls, and what its tests ask of it.
import { expect } from 'vitest';
import { serve, useChromium } from './browsers.js';
import { installStandInPads } from './stand-in-pads.js';

export function useMenuPage() {
  const site = serve('test/browser/controls');
  const openPage = useChromium();
  const urlOf = (setup) => `${site.url}?setup=${encodeURIComponent(JSON.stringify(setup))}`;
  const open = (setup = {}, options = {}) =>
    openPage(urlOf(setup), { before: installStandInPads, ...options });
  return { open, urlOf };
}

export const buttonOf = (page, name) =>
  page.getByRole('button', { name, exact: typeof name === 'string' }).first();
export const tabOf = (page, name) => page.getByRole('tab', { name });
export const says = (page, text) => expect.poll(() => page.textContent('.mp-status')).toBe(text);
export const asks = (page, name) => page.getByRole('dialog', { name }).waitFor();
export const pressed = (page) => page.evaluate(() => window.pressed.splice(0));

/** The name of the focused control, even in a shadow root. */
export const focused = (page) =>
  page.evaluate(() => {
    let active = document.activeElement;
    while (active.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
    return active === document.body ? null : (active.ariaLabel ?? active.textContent);
  });

export async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
