import { chromium } from 'playwright-core';
import { chromiumArgs, programs } from '../../test/support/programs.js';

export async function withChromium(work, moreArgs = []) {
  if (!programs.chromium) return console.log('\nSkipped: install Chromium, or set CHROMIUM_PATH.');
  const browser = await chromium.launch({
    executablePath: programs.chromium,
    args: [...chromiumArgs, ...moreArgs],
  });
  try {
    return await work(browser);
  } finally {
    await browser.close();
  }
}
