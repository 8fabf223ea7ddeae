import { once } from 'node:events';
import { GameClock } from 'marblepad';
import { simulatedNetwork, webSocketLink } from 'marblepad/net';
import { lastValueFrom, toArray } from 'rxjs';
import { expect, it, onTestFinished } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { collect } from '../support/lanes.js';

it('carries bytes over a WebSocket, leaves text alone, and ends when it closes', async () => {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const socket = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  const link = webSocketLink(socket);
  link.send(Uint8Array.of(9));
  const [[other]] = await Promise.all([once(server, 'connection'), once(socket, 'open')]);
  const heard = lastValueFrom(webSocketLink(other).message$.pipe(toArray()));
  socket.send('chat');
  link.send(Uint8Array.of(1, 2));
  socket.close();
  expect(await heard).toEqual([Uint8Array.of(1, 2)]);
});

function arrivals(options) {
  const clock = new GameClock();
  const net = simulatedNetwork(clock, options);
  const heard = collect(net.link(1, 0).message$);
  for (let number = 0; number < 10_000; number++, clock.advanceBy(10))
    net.link(0, 1).send(Uint8Array.of(number >> 8, number));
  clock.advanceBy(1000);
  return heard.map((bytes) => (bytes.length === 2 ? bytes[0] * 256 + bytes[1] : 'cut'));
}

it('does the same to the same messages with the same seed', () => {
  const bad = { latency: 50, jitter: 30, loss: 0.1, doubles: 0.1, cuts: 0.1 };
  expect(arrivals({ ...bad, seed: 1 })).toEqual(arrivals({ ...bad, seed: 1 }));
  expect(arrivals({ ...bad, seed: 1 })).not.toEqual(arrivals({ ...bad, seed: 2 }));
});

it('loses, doubles, cuts and reorders as told', () => {
  const bursty = arrivals({ loss: 0.2, burst: 4 });
  expect(bursty.length / 10_000).toBeCloseTo(0.8, 1);
  expect(bursty.every((number, at) => !at || (number - bursty[at - 1] - 1) % 4 === 0)).toBe(true);
  expect(arrivals({ doubles: 0.3 }).length / 10_000).toBeCloseTo(1.3, 1);
  expect(arrivals({ cuts: 0.3 }).filter((each) => each === 'cut').length / 10_000).toBeCloseTo(
    0.3,
    1,
  );
  expect(arrivals({ latency: 50, jitter: 30 }).some((number, at) => number !== at)).toBe(true);
  expect(() => simulatedNetwork(new GameClock(), { loss: 5 })).toThrow(/loss.*0 to 1/);
});
