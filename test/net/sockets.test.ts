// Real `ws` sockets and real time, so these wait for what must happen and assert no durations.
import { once } from 'node:events';
import { createController, GameClock } from 'marblepad';
import { latestLink, reliableChannel, rollback, webSocketLink } from 'marblepad/net';
import { asyncScheduler as scheduler, interval, NEVER, Subject } from 'rxjs';
import { expect, it, onTestFinished } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { collect } from '../support/lanes.js';
import { codec } from '../support/online.js';
import { commonWorlds, eventsOf, rulesOf, shop, watch } from '../support/session.js';

const until = (read) => expect.poll(read, { timeout: 20_000 });

/** Gives the two ends of a new connection. */
async function connect() {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  const [[served]] = await Promise.all([once(server, 'connection'), once(client, 'open')]);
  onTestFinished(() => {
    client.terminate();
    server.close();
  });
  return [served, client];
}

function player(seat, link, options?) {
  const clock = new GameClock();
  const controller = createController({ jump: [], move: [] }, { clock, devices: () => NEVER });
  const loop = interval(4).subscribe(() => controller.update(17));
  const seats = seat ? [link, 'local'] : ['local', link];
  const page = watch(rulesOf(), (game) =>
    controller.state$.pipe(rollback(game, { codec, seats, scheduler, ...options })),
  );
  onTestFinished(() => [loop, page.subscription].forEach((each) => each.unsubscribe()));
  return Object.assign(page, { controller });
}

it.each([
  ['is closed', (socket) => socket.close()],
  ['is torn down', (socket) => socket.terminate()],
  // That is no WebSocket frame, so the other end emits 'error'.
  ['carries garbage', (socket) => socket._socket.write(Buffer.alloc(16, 255))],
])('drops the peer and plays on when a socket %s', async (_, breakIt) => {
  const sockets = await connect();
  const pages = sockets.map((socket, seat) => player(seat, webSocketLink(socket)));
  await until(() => pages[0].last?.confirmedTick).toBeGreaterThan(20);
  breakIt(sockets[1]);
  for (const [seat, page] of pages.entries()) {
    await until(() => eventsOf(page, 'dropped')).toMatchObject([
      { seats: [1 - seat], reason: 'closed' },
    ]);
    const { tick } = page.last;
    await until(() => page.last.confirmedTick).toBeGreaterThan(tick + 20);
    expect(page.error).toBeUndefined();
  }
});

it('goes through a new socket, and then a reload, to the end, with chat', async () => {
  const link$s = [new Subject(), new Subject()];
  const links = link$s.map(latestLink);
  const options = { rejoinWithin: 600_000 };
  async function reconnect() {
    const sockets = await connect();
    sockets.forEach((socket, seat) => link$s[seat].next(webSocketLink(socket)));
    return sockets;
  }
  const said$ = new Subject();
  const chat = said$.pipe(reliableChannel({ link: links[0], scheduler })).subscribe();
  onTestFinished(() => chat.unsubscribe());
  const heard = collect(NEVER.pipe(reliableChannel({ link: links[1], scheduler })));
  const [stayer, first] = links.map((link, seat) => player(seat, link, options));
  let sockets = await reconnect();
  await until(() => stayer.last?.confirmedTick).toBeGreaterThan(20);

  sockets[1].terminate();
  said$.next('Still there?');
  sockets = await reconnect();
  const { tick } = stayer.last;
  await until(() => [stayer.last.confirmedTick > tick + 50, heard]).toEqual([
    true,
    ['Still there?'],
  ]);
  expect(eventsOf(stayer, 'dropped')).toEqual([]);

  sockets[1].terminate();
  first.subscription.unsubscribe();
  const [served, client] = await connect();
  link$s[0].next(webSocketLink(served));
  const second = player(1, webSocketLink(client), options);
  await until(() => eventsOf(second, 'rejoined')).toHaveLength(1);
  shop.send(second.controller, 'resign');
  await until(() => [stayer.isComplete, second.isComplete]).toEqual([true, true]);
  const [mine, theirs] = commonWorlds([stayer, second]);
  expect([mine, mine.hasResigned, eventsOf(stayer, 'rejoined')]).toEqual([
    theirs,
    true,
    eventsOf(second, 'rejoined'),
  ]);
}, 60_000);
