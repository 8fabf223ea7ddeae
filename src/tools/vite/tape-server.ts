import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { relative } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { parseJson } from '../../core/support/decode.js';
import { messageOf } from '../../core/support/result.js';
import { openPageTape } from '../../page/open-page-tape.js';
import { toHex } from '../../tape/hex.js';
import { checkLimit, MAX_BINARY_BYTES } from '../../tape/limits.js';
import { TOKEN_HEADER } from '../overlay/settings.js';
import { printSpec, type SpecOptions } from './print-spec.js';
import { TapeFolder } from './tape-folder.js';

/** One for each tab that is between two loads. */
const MOST_PARKED = 8;

async function tapeIn(request: IncomingMessage): Promise<Uint8Array> {
  // Node reads no more than this header says, and a body without it fails the check.
  checkLimit('bytes', Number(request.headers['content-length'] ?? Infinity), MAX_BINARY_BYTES);
  return buffer(request);
}

/** Answers the overlay: it lists, reads and saves tapes, and holds one in memory while the page reloads. */
export class TapeServer {
  /** Only the HTML that this server sends has it. */
  readonly token = randomUUID();
  private readonly folder: TapeFolder;
  private readonly parked = new Map<string, Uint8Array>();

  constructor(
    folder: string,
    private readonly root: string,
    private readonly spec: SpecOptions,
  ) {
    this.folder = new TapeFolder(folder);
  }

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeader('content-type', 'application/json').setHeader('cache-control', 'no-store');
    const refuse = (status: number, error: string): void =>
      void response.writeHead(status).end(JSON.stringify({ error }));
    if (!this.isFromOwnPage(request))
      return refuse(403, 'This request is not from a page of this server. Reload the page.');
    try {
      response.end(JSON.stringify(await this.answer(request)));
    } catch (error) {
      refuse(400, messageOf(error));
    }
  }

  /** Vite lets every page on localhost read its HTML, so the token alone is not enough. */
  private isFromOwnPage({ headers }: IncomingMessage): boolean {
    const { origin, host = headers[':authority'] } = headers;
    const site = headers['sec-fetch-site'];
    // Only a browser sets `sec-fetch-site`, and it stays right behind a proxy. Plain HTTP on a LAN has none.
    const isOwn = site
      ? site === 'same-origin'
      : origin === undefined || origin.replace(/^https?:\/\//, '') === host;
    return isOwn && headers[TOKEN_HEADER] === this.token;
  }

  private async answer(request: IncomingMessage): Promise<object> {
    const { pathname, searchParams } = new URL(request.url!, 'http://server');
    const name = searchParams.get('name') ?? '';
    switch (`${request.method} ${pathname}`) {
      case 'GET /names':
        return { names: this.folder.names() };
      case 'GET /saved':
        return { hex: toHex(this.folder.read(name)) };
      case 'POST /saved': {
        const tape = await tapeIn(request);
        const test = printSpec(
          name,
          openPageTape(tape),
          parseJson(searchParams.get('page') ?? ''),
          this.spec,
        );
        return {
          paths: this.folder.save(name, tape, test).map((path) => relative(this.root, path)),
        };
      }
      case 'GET /parked':
        if (!this.parked.has(name)) throw new Error('The dev server no longer has the run.');
        return { hex: toHex(this.parked.get(name)!) };
      case 'POST /parked': {
        const id = randomUUID();
        this.parked.set(id, await tapeIn(request));
        for (const old of [...this.parked.keys()].slice(0, -MOST_PARKED)) this.parked.delete(old);
        return { name: id };
      }
      default:
        throw new Error('There is no such request.');
    }
  }
}
