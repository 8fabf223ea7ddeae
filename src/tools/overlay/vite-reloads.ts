import { isViteSocket } from '../../page/apis/uncovered.js';
import type { Natives } from '../../page/natives.js';
import { patchClass } from '../../page/patch.js';

/** Vite names the file if it is HTML, so that other pages stay. */
function isForThisPage(path = '', base: string): boolean {
  const page = decodeURI(location.pathname).replace(/\/$/, '/index.html');
  return !path.endsWith('.html') || path === '/index.html' || page === base + path.slice(1);
}

/** Takes Vite's order to reload from its client, which would wait on a timer of the page's, and lose the run. */
export function onViteReload(natives: Natives, base: string, reload: () => void): void {
  const onMessage = (event: Event): void => {
    const { type, path } = JSON.parse((event as MessageEvent<string>).data) as {
      type: string;
      path?: string;
    };
    if (type !== 'full-reload' || !isForThisPage(path, base)) return;
    event.stopImmediatePropagation();
    reload();
  };
  patchClass<WebSocket>('WebSocket', (args, real) => {
    const socket = real(args);
    if (isViteSocket(args)) natives.listen(socket, 'message', onMessage, true);
    return socket;
  });
}
