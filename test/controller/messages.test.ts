import * as t from 'io-ts';
import * as pad from 'marblepad';
import { runReplay, VirtualDevices } from 'marblepad/marbles';
import { merge, pipe, Subject } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { game as map, rig } from '../support/rig.js';

const shop = pad.gameMessages('shop', t.type({ buy: t.string }));
const chat = pad.gameMessages('chat');
const step = (log, state, tick) =>
  void log.push(...shop.read(state).map(({ buy }) => `${tick} ${buy}`));

describe.each([undefined, pad.localPlayers()])("the game's own messages", (players) => {
  it('reach step in the same tick live and replayed, even from a pause or from before the tape', () => {
    const { input, devices } = rig({ players });
    shop.send(input, { buy: 'map' });
    const [tape, log] = [input.record(), []];
    input.onTick((state, tick) => step(log, state, tick));
    input.onTick((_, tick) => tick === 2 && shop.send(input, { buy: 'bread' }));
    devices.waitTicks(4);
    input.pause();
    shop.send(input, { buy: 'sword' });
    chat.send(input, 'hello');
    devices.waitTicks(9);
    shop.send(input, { buy: 'shield' });
    input.resume();
    devices.waitTicks(2);
    input.stop();
    const expected = ['1 map', '3 bread', '5 sword', '5 shield'];
    expect(log.splice(0)).toEqual(expected);

    const bytes = pad.orThrow(pad.encodeTape(tape.recording()));
    const replayed = runReplay(bytes, {
      input: pad.controllerPipeline(map, { players }),
      start: () => [],
      step,
    });
    expect(replayed.state).toEqual(expected);
    input.play(tape.recording());
    devices.waitTicks(15);
    expect(log).toEqual(expected);
  });
});

it('takes messages through a plain pipe', () => {
  const input = (raw$, clock) =>
    raw$.pipe(
      pad.withMessages(pipe(pad.bind(map), pad.threshold())),
      pad.actionState(pad.ticks(60, clock)),
    );
  const [devices, sent$, tape, log] = [new VirtualDevices(), new Subject(), pad.memoryTape(), []];
  let tick = 0;
  input(merge(devices.raw$, sent$).pipe(pad.record(tape, devices.clock)), devices.clock).subscribe(
    (state) => step(log, state, ++tick),
  );
  devices.waitTicks(2).tap('Space');
  sent$.next(shop.input({ buy: 'sword' }));
  devices.waitTicks(2);
  expect([log, runReplay(tape.recording(), { input, start: () => [], step }).state]).toEqual([
    ['3 sword'],
    ['3 sword'],
  ]);
});

it.each([
  [shop, { buy: 3 }, 'shop.buy: expected string'],
  [chat, { price: NaN }, "A message's price must be plain JSON"],
  [chat, [new Map()], 'plain JSON'],
  [chat, undefined, 'plain JSON'],
  [chat, 'x'.repeat(70_000), 'at most 65536'],
])('refuses at the call what a tape could not hold: %#', (kind, message, cause) => {
  expect(() => kind.send(rig().input, message)).toThrow(cause);
});
