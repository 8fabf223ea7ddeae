import { decodeTape, orThrow, verifyReplay } from 'marblepad';
import { existsSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { serve, useChromium } from '../support/browsers.js';
import { openInX, X_BROWSERS } from '../support/x-browsers.js';

describe.runIf(existsSync('examples/engines/node_modules') || process.env.CI)(
  'the matter-js example',
  () => {
    const [example, site] = [serve('examples/engines/matter'), serve('test/browser/matter')];
    const open = useChromium();
    const inNode = async (bytes, name) =>
      verifyReplay(
        orThrow(decodeTape(Uint8Array.from(bytes))),
        (await import('../../examples/engines/matter/game.js'))[name],
      );

    /** Plays three seconds in Chromium, with keys, and gives the tape. */
    async function play(name) {
      const page = await open(site.url);
      await page.evaluate((name) => {
        const { pad, games } = window;
        const [controller, startup] = [pad.createController(games.pipeline), pad.encodeStartup(7)];
        const [world, tape] = [
          games[name].start(startup),
          controller.record(pad.memoryTape({ startup })),
        ];
        controller.onTick((input, tick) => {
          games[name].step(world, input, (window.tick = tick));
          tape.checksum(tick, games[name].checksumOf(world));
        });
        controller.run();
        window.save = () => [...pad.orThrow(pad.encodeTape(tape.recording()))];
      }, name);
      while (!(await page.evaluate(() => window.tick > 180)))
        for (const key of ['a', 'Space', 'd']) await page.keyboard.press(key, { delay: 300 });
      return page.evaluate(() => window.save());
    }

    it('replays its own run', async () => {
      const page = await open(example.url);
      await page.keyboard.press('Space', { delay: 500 });
      await expect
        .poll(async () => (await page.getByRole('button').click(), page.textContent('output')))
        .toMatch(/All \d\d checksums agree\.$/);
    });

    it('verifies a tape from Chromium in Node, Firefox and WebKit', async () => {
      const bytes = await play('game');
      const verdict = await inNode(bytes, 'game');
      expect([verdict.ok, verdict.checked > 180]).toEqual([true, true]);
      for (const name of X_BROWSERS.filter((each) => each !== 'chromium')) {
        const page = await openInX(name, site.url);
        onTestFinished(page.close);
        const verify = (bytes) =>
          window.pad.verifyReplay(
            window.pad.decodeTape(Uint8Array.from(bytes)).right,
            window.games.game,
          );
        expect(await page.evaluate(verify, bytes)).toEqual(verdict);
      }
    }, 240_000);

    it('fails without the wrapper', async () => {
      const bytes = await play('plainGame');
      await import('../../examples/engines/matter/game.js');
      // Its timers would otherwise run for ever.
      vi.useFakeTimers({ toFake: ['setTimeout'] });
      onTestFinished(() => vi.useRealTimers());
      expect(await inNode(bytes, 'plainGame')).toMatchObject({ ok: false });
    });
  },
);
