// Pairs pages as they come, tells each its seat, and passes their messages on.
import { WebSocket, WebSocketServer } from 'ws';

export function signalling(httpServer) {
  const server = new WebSocketServer({ noServer: true, maxPayload: 65_536 });
  let waiting;

  function pair(socket) {
    socket.on('error', () => socket.close());
    if (waiting?.readyState !== WebSocket.OPEN) return void (waiting = socket);
    const sockets = [waiting, socket];
    waiting = undefined;
    sockets.forEach((each, seat) => {
      each.on('message', (message) => sockets[1 - seat].send(String(message)));
      each.send(JSON.stringify({ seat }));
    });
  }

  httpServer.on('upgrade', (request, socket, head) => {
    if (request.url === '/signal') server.handleUpgrade(request, socket, head, pair);
  });
}
