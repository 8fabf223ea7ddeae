import type { Bytes } from '../../core/events/recording.js';
import type { Natives } from '../../page/natives.js';
import { fromHex } from '../../tape/hex.js';
import { TOKEN_HEADER } from './settings.js';

/** Where the server has a tape: in the project's folder, or in memory for the length of a reload. */
export interface TapePlace {
  readonly shelf: 'saved' | 'parked';
  readonly name: string;
}

function answerIn<Answer>(text: string): Answer {
  const answer = JSON.parse(text) as Answer & { error?: string };
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** The overlay's requests. They use the browser's own functions, so they are not on the tape. */
export class DevServer {
  constructor(
    private readonly endpoint: string,
    private readonly token: string,
  ) {}

  /** Synchronous, since the tape's seed and storage must be in place before the page's first script. */
  read({ shelf, name }: TapePlace): Uint8Array {
    const request = new XMLHttpRequest();
    request.open('GET', this.urlOf(shelf, { name }), false);
    request.setRequestHeader(TOKEN_HEADER, this.token);
    request.send();
    return fromHex(answerIn<{ hex: string }>(request.responseText).hex)!;
  }

  async ask<Answer>(
    natives: Natives,
    path: string,
    query: Record<string, string> = {},
    body?: Bytes,
  ): Promise<Answer> {
    const init = { method: body ? 'POST' : 'GET', headers: { [TOKEN_HEADER]: this.token }, body };
    const response = await natives.fetch(this.urlOf(path, query), init);
    return answerIn(new TextDecoder().decode(await natives.bodyOf(response)));
  }

  private urlOf(path: string, query: Record<string, string>): string {
    return `${location.origin}${this.endpoint}/${path}?${new URLSearchParams(query)}`;
  }
}
