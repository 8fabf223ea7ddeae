import { expect } from 'vitest';

export const choose = (page, name) =>
  page.getByRole('button', { name, exact: typeof name === 'string' }).click();
export const sees = (page, text) => page.getByText(text).first().waitFor();
export const timeLeft = async (page) => Number(await page.textContent('#time'));

export async function playFor(page, seconds) {
  const start = await timeLeft(page);
  await expect.poll(() => timeLeft(page)).toBeLessThan(start - seconds);
}

export async function endRun(page) {
  await page.keyboard.press('Escape');
  await choose(page, 'End the run');
}
