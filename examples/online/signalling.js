// Gives the first two pages in a room the seats, lets the rest watch, and passes their WebRTC signals on.
import { WebSocketServer } from 'ws';

/** A page that comes back with the same token within this time gets its seat again. */
const HOLD_MS = 30_000;

export function signalling(httpServer) {
  const server = new WebSocketServer({ noServer: true, maxPayload: 65_536 });
  const rooms = new Map();
  let meetings = 0;

  function introduce(caller, other) {
    const meeting = ++meetings;
    const isSpectator = caller.seat < 0 || other.seat < 0;
    for (const [page, partner] of [
      [caller, other],
      [other, caller],
    ]) {
      page.partners.set(meeting, partner);
      page.tell({ meeting, isSpectator, isCaller: page === caller });
    }
  }

  function seatFor({ seats, pages }, token) {
    const isFree = (seat) =>
      !pages.has(seats[seat]) && !(Date.now() < seats[seat]?.leftAt + HOLD_MS);
    const own = seats.findIndex((page) => page?.token === token);
    return own >= 0 ? own : [0, 1].findIndex(isFree);
  }

  function join(socket, name, token) {
    const room = rooms.get(name) ?? rooms.set(name, { seats: [], pages: new Set() }).get(name);
    const tell = (signal) => socket.send(JSON.stringify(signal));
    const page = { token, tell, seat: seatFor(room, token), partners: new Map() };
    if (page.seat >= 0) {
      room.pages.delete(room.seats[page.seat]);
      room.seats[page.seat] = page;
    }
    tell({ seat: page.seat });
    // Everyone talks to seat 0: the other player to play, and the rest to watch.
    for (const other of room.pages) if (page.seat === 0 || other.seat === 0) introduce(page, other);
    room.pages.add(page);
    socket.on('error', () => socket.close());
    socket.on('message', (message) => {
      try {
        const { meeting, description, candidate } = JSON.parse(message);
        page.partners.get(meeting)?.tell({ meeting, description, candidate });
      } catch {
        socket.close();
      }
    });
    socket.on('close', () => {
      page.leftAt = Date.now();
      room.pages.delete(page);
      if (room.pages.size === 0) rooms.delete(name);
    });
  }

  httpServer.on('upgrade', (request, socket, head) => {
    const { pathname, searchParams } = new URL(request.url, 'ws://localhost');
    if (pathname !== '/signal') return;
    server.handleUpgrade(request, socket, head, (client) =>
      join(client, searchParams.get('room'), searchParams.get('token')),
    );
  });
}
