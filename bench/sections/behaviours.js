import { BEHAVIOURS } from '../behaviours/behaviours.js';
import { withChromium } from '../harness/chromium.js';
import { bundle } from '../harness/runners.js';
import { printTable } from '../harness/table.js';

const LIBRARIES = ['marblepad', 'game-inputs', 'excalibur', 'contro', 'pixijs-input-devices'];

/** Each behaviour gets a new page, so that none sees what another left behind. */
async function verdictsOf(browser, library) {
  const content = await bundle(`
    import './harness/real-browser.js';
    import { judge } from './behaviours/behaviours.js';
    import * as library from './behaviours/${library}.js';
    window.judge = (index) => judge(index, library);`);
  const verdicts = [];
  for (const index of BEHAVIOURS.keys()) {
    const page = await browser.newPage();
    await page.goto(new URL('../behaviours/page.html', import.meta.url).href);
    await page.addScriptTag({ content });
    verdicts.push(await page.evaluate((at) => window.judge(at), index));
    await page.close();
  }
  return verdicts;
}

export const behaviours = () =>
  withChromium(async (browser) => {
    const columns = [];
    for (const library of LIBRARIES) columns.push(await verdictsOf(browser, library));
    printTable('Behaviours', [
      ['', ...LIBRARIES],
      ...BEHAVIOURS.map(({ name }, index) => [name, ...columns.map((column) => column[index])]),
      [
        'Right',
        ...columns.map((column) => `${column.filter((verdict) => verdict === 'yes').length}`),
      ],
    ]);
    if (columns[0].some((verdict) => verdict !== 'yes')) process.exitCode = 1;
  });
