import type { RawInput } from '../core/events/events.js';
import { PAGE_TAPE_DATABASE } from '../core/events/page-tapes.js';
import type { Bytes } from '../core/events/recording.js';
import type { StreamingTape } from '../tape/streaming-tape.js';
import type { TapeInfo } from '../tape/tape-database.js';
import { TapeLibrary } from '../tape/tape-library.js';
import type { PageRun } from './page-run.js';

export interface KeptTapes {
  /** The tapes of earlier visits, newest first. */
  list(): Promise<TapeInfo[]>;
  read(id: string): Promise<Bytes>;
}

/** Also writes the run to IndexedDB, where it outlives a crash, a reload or a hang. Call it before `takeOver`. */
export function keepTapes(page: PageRun, game: string): KeptTapes {
  const library = new TapeLibrary({ game, name: PAGE_TAPE_DATABASE, maxTapes: 10 });
  const tape = library.create(page.tape.header);
  page.tape.add(tape as unknown as StreamingTape<RawInput>);
  const onHide = (event: Event): void => {
    // A page in the back-forward cache may come back and go on.
    if ((event as PageTransitionEvent).persisted) return page.tape.flush();
    page.check();
    page.tape.end();
  };
  page.natives.listen(window, 'pagehide', onHide, true);
  return {
    async list(): Promise<TapeInfo[]> {
      const earlier: TapeInfo[] = [];
      for (const info of await library.list())
        if (!(await library.isRecording(info.id))) earlier.push(info);
      return earlier;
    },
    // A blob's own methods would count as loads of the page.
    read: async (id) =>
      new Uint8Array(await page.natives.bodyOf(new Response(await library.blobOf(id)))),
  };
}
