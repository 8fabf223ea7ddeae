import { expect, it } from 'vitest';
import { serve, useChromium } from '../support/browsers.js';
import { DOWN, NORTH, padOn, SOUTH, START, UP, WEST } from '../support/pad-hand.js';
import { choose, endRun, playFor, sees } from '../support/playground.js';
import { installStandInPads } from '../support/stand-in-pads.js';

const site = serve('examples/playground');
const openPage = useChromium();
const open = (options?) => openPage(site.url, { before: installStandInPads, ...options });
const PHONE = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };

const promptsIn = (place) =>
  place.getByRole('img').evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
const cardOf = (page, number) => page.getByRole('region', { name: `Player ${number}` });
const dashOf = async (place) => (await promptsIn(place))[1];
const scores = (page) => page.locator('[id^=score-]').allTextContents();

it('seats whoever pressed Play, and moves a lone player to the device that plays again', async () => {
  const page = await open();
  const hand = padOn(page);
  await hand.tap(WEST);
  await choose(page, 'Play');
  expect(await dashOf(page.locator('#prompts'))).toBe('Space');
  await endRun(page);
  await hand.tap(SOUTH);
  await playFor(page, 0.1);
  expect([await dashOf(page.locator('#prompts')), await scores(page)]).toEqual([
    'Cross',
    ['0', '', '', ''],
  ]);
});

it('chooses nothing when a pad drops while another player goes on playing', async () => {
  const page = await open();
  const [first, second] = [padOn(page, 0), padOn(page, 1)];
  await first.tap(SOUTH);
  await second.tap(NORTH);
  await first.hold(UP);
  await second.unplug();
  for (let round = 0; round < 5; round++) await first.tap(SOUTH, UP);
  expect([
    await dashOf(cardOf(page, 1)),
    await page.evaluate(() => document.activeElement.textContent),
  ]).toEqual(['Cross', 'Done']);
});

it('keeps the cards and the join key with the keys, in either order', async () => {
  const page = await open();
  await choose(page, 'Controls');
  await page.getByRole('tab', { name: 'Player 2' }).click();
  await choose(page, 'Dash, Keyboard and mouse: Right Shift');
  await page.keyboard.press('KeyP');
  await page.reload();
  await choose(page, 'Players');
  expect(await promptsIn(page.locator('#menu > p'))).toEqual(['W', 'P', 'Top button']);
  for (const key of ['KeyP', 'KeyW']) await page.keyboard.press(key);
  expect([await dashOf(cardOf(page, 1)), await dashOf(cardOf(page, 2))]).toEqual(['P', 'Space']);
});

it('lets players choose and swap seats, by touch too, and tells a fifth that the game is full', async () => {
  const page = await open(PHONE);
  const hands = [0, 1, 2].map((index) => padOn(page, index));
  await page.getByRole('button', { name: 'Players' }).tap();
  await cardOf(page, 3).getByRole('button', { name: 'Sit here' }).tap();
  await page.keyboard.press('KeyW');
  await cardOf(page, 1).getByRole('button', { name: 'Swap' }).tap();
  for (const hand of hands) await hand.tap(NORTH);
  await sees(page, 'The game is full.');
  const dashes = await Promise.all([2, 3, 4].map((number) => dashOf(cardOf(page, number))));
  expect(dashes).toEqual(['Cross', 'Space', 'Cross']);
  expect(await cardOf(page, 1).textContent()).toContain('The touch screen');

  await choose(page, 'Done');
  await hands[0].tap(SOUTH);
  await playFor(page, 0.1);
  await page.evaluate(() => {
    for (const score of document.querySelectorAll('#scores span')) score.append('0');
    window.boxes = ['time', 'pause', 'score-4'].map(
      (id) => document.getElementById(id).getBoundingClientRect().right,
    );
  });
  expect(Math.max(...(await page.evaluate(() => window.boxes)))).toBeLessThanOrEqual(360);
});

it("shows both ghosts' scores, and ends a run that everyone has left", async () => {
  const page = await open();
  await choose(page, 'Play');
  await padOn(page).tap(NORTH);
  await playFor(page, 0.6);
  await endRun(page);
  await choose(page, 'Watch the replay');
  await choose(page, 'Race its ghost');
  await expect.poll(() => page.textContent('#ghost')).toBe('0–0');
  await padOn(page).tap(START, DOWN, DOWN, DOWN, SOUTH);
  for (const number of [1, 2])
    await cardOf(page, number).getByRole('button', { name: 'Leave' }).click();
  await choose(page, 'Done');
  await sees(page, 'The ghosts had 0 and 0.');
});

it('does not offer to watch a tape that has been deleted', async () => {
  const page = await open();
  await choose(page, 'Play');
  await endRun(page);
  await choose(page, 'Tapes');
  await choose(page, 'Delete');
  await sees(page, 'No runs are stored.');
  await choose(page, 'Back');
  await sees(page, 'Run over');
  await expect.poll(() => page.getByText('Watch the replay').count()).toBe(0);
});

it("keeps the open inspector clear of the menu's buttons on a phone", async () => {
  const page = await open(PHONE);
  await choose(page, 'Play');
  await choose(page, 'Menu');
  await choose(page, 'Input inspector');
  await sees(page, 'Copy as a marble test');
  const [menu, inspector] = await Promise.all(
    ['#menu', 'marblepad-inspector'].map((place) => page.locator(place).boundingBox()),
  );
  expect(menu.y + menu.height).toBeLessThanOrEqual(inspector.y);
});
