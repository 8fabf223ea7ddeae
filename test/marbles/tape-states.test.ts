// A tape's `enter` is replayed whatever the world does, so a suite compares it with `states`.
import { controllerPipeline } from 'marblepad';
import { explore } from 'marblepad/marbles';
import { writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { verifyFile } from '../../dist/esm/src/node/verify-file.js';
import { bytesOf, map, played } from '../support/runner-game.js';
import { scratchFolder } from '../support/scratch.js';

const path = scratchFolder()('a.tape');
function checkTape(tape, game, options) {
  writeFileSync(path, bytesOf(tape));
  return verifyFile(path, game, options);
}

const menus = { 'the shop': { map: { buy: 'KeyB' } }, options: { map: { back: 'Escape' } } };

/** A jump past the door opens the shop, and a purchase shuts it. */
const shopAt = (door) => ({
  input: controllerPipeline(map, { fps: 100, states: menus }),
  start: () => ({ x: 0, isInShop: false, hasKey: false }),
  step(world, state) {
    world.x += state.value('run');
    if (world.x >= door && state.justPressed('jump')) world.isInShop = true;
    if (state.justPressed('buy')) Object.assign(world, { hasKey: true, isInShop: false });
  },
  clone: (world) => ({ ...world }),
});
const states = ({ isInShop }) => (isInShop ? ['the shop'] : []);
const check = (tape, door, more) => checkTape(tape, shopAt(door), { states, ...more });

const walk = (devices) => devices.press('KeyD').wait(205).release('KeyD').tap('Space').wait(35);
const shopping = played(shopAt(10), (devices, controller) => {
  walk(devices);
  controller.enter('the shop');
  devices.wait(30).tap('KeyB').wait(35);
  controller.leave('the shop');
  devices.wait(300);
  // The world knows nothing of this menu.
  controller.enter('options');
  devices.wait(300);
  controller.leave('options');
  devices.wait(95);
});

describe('a tape that enters a state', () => {
  const { recording: marked, lines } = check(shopping, 10, { update: true });

  it('does not pass as a file until an update has held it to them', () => {
    expect(check(shopping, 10)).toMatchObject({ status: 'outdated', provesNothing: true });
  });

  it('passes while the world asks for it, though the live code lags', () => {
    expect(lines.join()).toContain('and from now on must');
    expect(check(marked, 10, { update: true }).status).toBe('passed');
  });

  it.each([false, true])('fails once the world does not, with update: %s', (update) => {
    expect(checkTape(marked, shopAt(99), {}).status).toBe('outdated');
    const { status, lines } = check(marked, 99, { update });
    expect([status, ...lines.slice(0, 2)]).toEqual([
      'failed',
      'The tape enters the state "the shop" at tick 25, but "states" does not ask for it.',
      'The replay agrees at tick 20 and differs at tick 21.',
    ]);
  });

  it('is not updated without states', () => {
    const game = { ...shopAt(10), checksumOf: (world) => [world] };
    expect(checkTape(marked, game, { update: true }).lines[0]).toContain('no "states" was given');
  });

  it('is held to it from the first if a search made it', async () => {
    const goal = ({ hasKey }) => hasKey;
    const [{ recording }] = (await explore(shopAt(10), { states, goal })).findings;
    expect(check(recording, 10, { goal }).status).toBe('passed');
    expect(check(recording, 999, { goal, update: true }).status).toBe('lost');
  });
});

it('fails a tape that walks on where the world now asks for a state', () => {
  const past = played(shopAt(99), (devices) => walk(devices).wait(760));
  expect(check(past, 99).status).toBe('passed');
  expect(check(past, 10, { update: true }).lines[0]).toBe(
    '"states" asks for the state "the shop" at tick 21, but the tape does not enter it.',
  );
});
