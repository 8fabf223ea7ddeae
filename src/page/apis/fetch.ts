import { hashOfAnswer } from '../hashing.js';
import { outcomeOf } from '../loads.js';
import type { PageParts } from '../page-parts.js';
import type { PageRun } from '../page-run.js';
import { patchGetter, patchMethod } from '../patch.js';
import { shortUrl } from '../urls.js';

const ENDLESS = /event-stream|ndjson|x-mixed-replace/;

/** False for a request that may change something on a server, in a replay that must not repeat it. */
export const maySend = ({ replay }: PageRun, method: unknown, url: string): boolean =>
  !replay ||
  /^(GET|HEAD|OPTIONS)$/i.test(String(method)) ||
  replay.maySend(`${String(method).toUpperCase()} ${url}`);

/** The answer's head and its body are two loads. The body comes in one piece, since chunks differ from run to run. */
export function takeOverFetch({ page, loads }: PageParts): void {
  const { natives } = page;
  const fetched = new WeakMap<Response, string>();
  const streams = new WeakMap<Response, ReadableStream>();

  patchMethod(window, 'fetch', (_, args, real) => {
    const [input, init] = args as Parameters<typeof fetch>;
    const request = input instanceof Request ? input : undefined;
    const url = shortUrl(request?.url ?? input);
    const answer = maySend(page, init?.method ?? request?.method ?? 'GET', url)
      ? (real.apply(window, args) as Promise<Response>)
      : Promise.reject(new TypeError('A replay does not send this request again.'));
    return loads.promise(`fetch ${url}`, answer, (response) => {
      if (ENDLESS.test(response.headers.get('content-type') ?? '')) page.uses('a streamed answer');
      else fetched.set(response, url);
      return outcomeOf(response.status);
    });
  });
  patchMethod(Navigator.prototype, 'sendBeacon', (self, args, real) =>
    maySend(page, 'POST', shortUrl(args[0])) ? real.apply(self, args) : true,
  );

  /** Reads a body with `read`, and fingerprints it if a server gave it. */
  function body<T>(response: unknown, read: () => Promise<T>): Promise<T> {
    const url = fetched.get(response as Response);
    if (url === undefined || (response as Response).bodyUsed) return loads.promise('body', read());
    const hash = natives.bodyOf((response as Response).clone()).then(hashOfAnswer, () => 0);
    return loads.promise(`body ${url}`, read(), async () => ({ hash: await hash }));
  }

  for (const key of ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text'])
    patchMethod(Response.prototype, key, (response, _, real) =>
      body(response, () => real.call(response) as Promise<unknown>),
    );
  for (const key of ['compileStreaming', 'instantiateStreaming'])
    patchMethod(WebAssembly, key, async (_, [source, ...rest], real) => {
      const response: unknown = await source;
      return body(response, () => real.call(WebAssembly, response, ...rest) as Promise<unknown>);
    });
  patchMethod<Response>(Response.prototype, 'clone', (response, _, real) => {
    const copy = real.call(response) as Response;
    if (fetched.has(response)) fetched.set(copy, fetched.get(response)!);
    return copy;
  });
  patchGetter<Response>(Response.prototype, 'body', (response, real) => {
    if (!fetched.has(response) || !real()) return real();
    async function pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
      controller.enqueue(new Uint8Array(await response.arrayBuffer()));
      controller.close();
    }
    if (!streams.has(response))
      streams.set(response, new ReadableStream({ pull }, { highWaterMark: 0 }));
    return streams.get(response);
  });
}
