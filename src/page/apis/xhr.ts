import { hashOfAnswer } from '../hashing.js';
import { outcomeOf, type Outcome } from '../loads.js';
import type { Natives } from '../natives.js';
import type { PageParts } from '../page-parts.js';
import { patchMethod } from '../patch.js';
import { shortUrl } from '../urls.js';
import { maySend } from './fetch.js';
import { ProgressEvents } from './progress-events.js';

async function outcomeOfRequest(request: XMLHttpRequest, natives: Natives): Promise<Outcome> {
  const { status } = request;
  const answer: unknown = request.response;
  const isBody =
    typeof answer === 'string' || answer instanceof Blob || answer instanceof ArrayBuffer;
  const body = isBody
    ? answer
    : answer instanceof Document
      ? answer.documentElement.outerHTML
      : JSON.stringify(answer);
  return outcomeOf(status, hashOfAnswer(await natives.bodyOf(new Response(body))));
}

export function takeOverXhr(parts: PageParts): void {
  const { page, loads } = parts;
  const { prototype } = XMLHttpRequest;
  const meanwhile = { readyState: 1, status: 0, response: null, responseText: '' };
  const judge = (request: XMLHttpRequest): Promise<Outcome> =>
    outcomeOfRequest(request, page.natives);
  const events = new ProgressEvents(parts, 'XMLHttpRequest', meanwhile, judge);
  const opened = new WeakMap<object, { method: unknown; url: string; isAsync: boolean }>();

  patchMethod<XMLHttpRequest>(prototype, 'open', (request, args, real) => {
    events.forget(request);
    opened.set(request, {
      method: args[0],
      url: shortUrl(args[1]),
      isAsync: args.length < 3 || !!args[2],
    });
    return real.apply(request, args);
  });
  patchMethod<XMLHttpRequest>(prototype, 'send', (request, args, real) => {
    const { method = 'GET', url = '', isAsync = false } = opened.get(request) ?? {};
    const name = `XMLHttpRequest ${url}`;
    const isSent = maySend(page, method, url);
    if (isAsync) {
      events.start(request, name);
      return isSent ? real.apply(request, args) : events.fail(request);
    }
    if (!isSent)
      throw new DOMException('A replay does not send this request again.', 'NetworkError');
    real.apply(request, args);
    // The page has its answer already. This load only puts the answer's hash on the tape.
    void loads.promise(name, judge(request), (outcome) => outcome);
    return undefined;
  });
}
