import { decodeTape, orThrow, verifyReplay } from 'marblepad';
import { runReplay } from 'marblepad/marbles';

import { expect, it, onTestFinished } from 'vitest';
import game from '../../examples/replay/game.js';
import { serve, useChromium } from '../support/browsers.js';
import { openInX, X_BROWSERS } from '../support/x-browsers.js';
import { installStandInPads } from '../support/stand-in-pads.js';
import * as drift from './page/drift.js';

const site = serve('test/browser/page');
const open = useChromium();

/** In the page: starts one of its games live, with a stand-in pad. */
function startGame(name) {
  const { pad, rxjs, standIn, [name]: game } = window;
  const [clock, tape, stop$] = [
    new pad.GameClock(),
    pad.memoryTape({ startup: pad.encodeStartup(9) }),
    new rxjs.Subject(),
  ];
  const world = game.start(pad.encodeStartup(9));
  const raw$ = rxjs.merge(pad.keyboard(), pad.mouse(), pad.gamepads({ poll: clock.advancing$ }));
  const frame$ = game.input(raw$.pipe(rxjs.takeUntil(stop$), pad.record(tape, clock)), clock);
  const ended = frame$
    .pipe(rxjs.map((state, index) => (game.step(world, state), tape.checksum(index + 1, world))))
    .forEach(() => undefined);
  const { axes, buttons } = standIn.plugIn(0);
  pad.ticks(23, clock).subscribe((tick) => {
    axes.forEach((_, axis) => (axes[axis] = tick % 8 < 4 ? 0 : Math.sin(tick * (axis + 1))));
    buttons[0].value = +(tick % 11 === 0);
  });
  pad.driveClock(clock);
  window.finish = async () => {
    stop$.next();
    await ended;
    return { world, bytes: [...pad.orThrow(pad.encodeTape(tape.recording()))] };
  };
}

async function finishGame(page) {
  const { world, bytes } = await page.evaluate(() => window.finish());
  const recording = orThrow(decodeTape(Uint8Array.from(bytes)));
  expect(new Set(recording.events.map(({ event }) => event.device))).toEqual(
    new Set(['keyboard', 'mouse', 'pad0']),
  );
  return { world, bytes, recording };
}

it('replays a run in Chromium to the same final state in Node', async () => {
  const page = await open(site.url, { before: installStandInPads });
  await page.evaluate(startGame, 'game');
  for (const key of ['d', 'Space', 'a', 'w', 'Space', 'd']) {
    await page.mouse.move(key.charCodeAt(0), 50);
    await page.keyboard.press(key, { delay: 170 });
  }
  const { world, recording } = await finishGame(page);
  expect(world.presses).toBeGreaterThanOrEqual(5);
  expect(runReplay(recording, game).state).toEqual(world);
});

it.skipIf(X_BROWSERS.length === 0)(
  'replays a tape from each browser to the same checksums in the others and in Node',
  async () => {
    const [pages, tapes] = [[], []];
    for (const name of X_BROWSERS) {
      const page = await openInX(name, site.url);
      onTestFinished(page.close);
      page.focus();
      await expect
        .poll(() => (page.x('mousemove 300 350 click 1'), page.evaluate(() => !!window.clickedAt)))
        .toBe(true);
      await page.evaluate(installStandInPads, false);
      await page.evaluate(startGame, 'drift');
      for (const key of 'dwasd')
        page.x(`mousemove_relative 7 3 keydown ${key} sleep 0.3 keyup ${key}`);
      pages.push(page);
      tapes.push(await finishGame(page));
    }
    for (const { bytes, recording } of tapes) {
      const inNode = verifyReplay(recording, drift);
      expect(inNode.checked).toBeGreaterThan(30);
      for (const page of pages) {
        const verify = (bytes) => {
          const { pad, drift } = window;
          return pad.verifyReplay(pad.orThrow(pad.decodeTape(Uint8Array.from(bytes))), drift);
        };
        expect(await page.evaluate(verify, bytes)).toEqual(inNode);
      }
    }
  },
  240_000,
);
