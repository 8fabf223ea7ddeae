import { basename, resolve } from 'node:path';
import type { Plugin } from 'vite';
import { check, checkFields } from '../../core/support/check.js';
import { checkAllowed } from '../../page/replay/verdict.js';
import { ENDPOINT, type OverlaySettings } from '../overlay/settings.js';
import { pageScript, sourceOf } from '../page-script.js';
import { rewriteImports } from '../rewrite-imports.js';
import { TapeServer } from './tape-server.js';

export interface PageTapesOptions {
  /** Where tapes and their tests are saved, from Vite's root. Default: `'tapes'`. */
  readonly folder?: string;
  /** Runs in the page at every frame, and gives the state to compare. Default: what the page draws is compared. */
  readonly checksumOf?: () => unknown;
  /** What the game uses but does not depend on, such as `'WebSocket'`. Saved tests allow it too. */
  readonly allow?: readonly string[];
}

/** As much of a plugin as `plugins` needs to know, in any version of Vite. */
export interface VitePlugin {
  readonly name: string;
}

/**
 * Records all play in the dev server, and adds an overlay that saves a run as a Playwright test. After a
 * file is saved, the page replays the input under the new code and hands over. A build gets nothing from it.
 *
 * ```ts
 * export default { plugins: [pageTapes()] };
 * ```
 */
export function pageTapes(options: PageTapesOptions = {}): VitePlugin {
  checkFields('pageTapes: the options', options, ['folder', 'checksumOf', 'allow']);
  const { folder = 'tapes', allow } = options;
  check(typeof folder === 'string' && folder !== '', 'pageTapes: folder', 'a path', folder);
  checkAllowed('pageTapes: allow', allow);
  const checksumOf = options.checksumOf && sourceOf('pageTapes: checksumOf', options.checksumOf);
  let [endpoint, token] = ['', ''];

  const plugin: Plugin = {
    name: 'marblepad:page-tapes',
    // Vitest serves with the game's config too.
    apply: (_, { command, mode, isPreview }) =>
      command === 'serve' && mode !== 'test' && !isPreview,
    applyToEnvironment: ({ name }) => name === 'client',

    configureServer({ config: { root, base }, middlewares }) {
      const server = new TapeServer(resolve(root, folder), root, { checksumOf, allow });
      [endpoint, token] = [base + ENDPOINT, server.token];
      const settings: OverlaySettings = {
        endpoint,
        game: basename(root) || 'game',
        allow: allow ?? [],
      };
      const script = pageScript('overlay', settings, checksumOf);
      middlewares.use(`${endpoint}/overlay.js`, (_, response) =>
        response.setHeader('content-type', 'text/javascript; charset=utf-8').end(script),
      );
      middlewares.use(endpoint, (request, response) => void server.handle(request, response));
    },

    transformIndexHtml: {
      order: 'post',
      handler: () => [
        {
          tag: 'script',
          attrs: { src: `${endpoint}/overlay.js`, 'data-token': token },
          injectTo: 'head-prepend',
        },
      ],
    },

    transform: {
      // After Vite has resolved what is imported.
      order: 'post',
      async handler(code, id) {
        const rewritten = id.includes('/vite/dist/client/')
          ? undefined
          : await rewriteImports(code);
        return rewritten === undefined ? undefined : { code: rewritten, map: null };
      },
    },

    /** Code or a style that is swapped in mid-run would leave a tape that no version of the game replays. */
    hotUpdate({ modules }) {
      if (modules.length === 0) return undefined;
      this.environment.hot.send({ type: 'full-reload' });
      return [];
    },
  };
  return plugin;
}
