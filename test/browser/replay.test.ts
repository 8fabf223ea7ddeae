import { decodeTape, orThrow, verifyReplay } from 'marblepad';
import { runReplay } from 'marblepad/marbles';
import { launch } from 'puppeteer-core';
import { expect, it, onTestFinished } from 'vitest';
import game from '../../examples/replay/game.js';
import { serve, useChromium } from '../support/browsers.js';
import { programs } from '../support/programs.js';
import { installStandInPads } from '../support/stand-in-pads.js';
import * as drift from './page/drift.js';

const site = serve('test/browser/page');
const open = useChromium();

/** Plays one of the page's games live, with real keys and a stand-in pad. */
async function play(name) {
  const page = await open(site.url, { before: installStandInPads });
  await page.evaluate((name) => {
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
  }, name);
  for (const key of ['d', 'Space', 'a', 'w', 'Space', 'd']) {
    await page.mouse.move(key.charCodeAt(0), 50);
    await page.keyboard.press(key, { delay: 170 });
  }
  const { world, bytes } = await page.evaluate(() => window.finish());
  const recording = orThrow(decodeTape(Uint8Array.from(bytes)));
  expect(new Set(recording.events.map(({ event }) => event.device))).toEqual(
    new Set(['keyboard', 'mouse', 'pad0']),
  );
  return { world, bytes, recording };
}

it('replays a run in Chromium to the same final state in Node', async () => {
  const { world, recording } = await play('game');
  expect(world.presses).toBeGreaterThanOrEqual(5);
  expect(runReplay(recording, game).state).toEqual(world);
});

it.skipIf(!programs['firefox-esr'])(
  'replays a tape from Chromium to the same checksums in Firefox and in Node',
  async () => {
    const { bytes, recording } = await play('drift');
    const inNode = verifyReplay(recording, drift);
    expect(inNode.checked).toBeGreaterThan(30);

    const firefox = await launch({ browser: 'firefox', executablePath: programs['firefox-esr'] });
    onTestFinished(() => firefox.close());
    const page = await firefox.newPage();
    await page.goto(site.url);
    const inFirefox = await page.evaluate((bytes) => {
      const { pad, drift } = window;
      return pad.verifyReplay(pad.orThrow(pad.decodeTape(Uint8Array.from(bytes))), drift);
    }, bytes);
    expect(inFirefox).toEqual(inNode);
  },
);
