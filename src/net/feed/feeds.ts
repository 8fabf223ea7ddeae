import type { Match } from '../match/match.js';
import { saveWorld } from '../saved-world.js';
import { ByteQueue, PAGE_BYTES } from '../wire/byte-stream.js';
import { HAS_TAPE, hashOfText } from '../wire/handshake.js';
import type { Archive } from './archive.js';
import { headerRecord } from './feed-format.js';

/** A saved world serves every reader that comes within this many ticks. Before the first, input is quicker. */
const SAVE_EVERY = 600;

/** Some bytes from `offset` on. */
interface Part {
  readonly bytes: ByteQueue;
  readonly offset: number;
}

function partOf(record: ArrayLike<number>): Part {
  const bytes = new ByteQueue();
  bytes.appendRecord(record);
  return { bytes, offset: 0 };
}

/** One reader's feed: its own header, perhaps a saved world that others share, and the archive. */
export class Feed {
  constructor(private readonly parts: readonly Part[]) {}

  get length(): number {
    return this.parts.reduce((sum, { bytes, offset }) => sum + bytes.end - offset, 0);
  }

  /** Undefined if the archive has dropped it. */
  pageAt(at: number): Uint8Array | undefined {
    const page = new ByteQueue();
    for (const { bytes, offset } of this.parts) {
      if (offset + at < bytes.start) return undefined;
      if (offset + at < bytes.end) page.append(bytes.view(offset + at, PAGE_BYTES - page.end));
      if (page.end === PAGE_BYTES) break;
      at = Math.max(at - (bytes.end - offset), 0);
    }
    return page.view(0);
  }
}

/** Makes the feeds of a match that has started. */
export class Feeds<World> {
  /** The saved world and the archive after it, unless saving failed. */
  private lastSave: { readonly tick: number; parts?: readonly Part[] } | undefined;

  /** `identities` gives who may take each seat again. */
  constructor(
    private readonly match: Match<World, unknown>,
    private readonly archive: Archive,
    private readonly identities: () => readonly string[],
  ) {}

  /** Undefined if the reader needs input that is no longer kept. */
  make(isPlayer: boolean, canRestore: boolean): Feed | undefined {
    const { archive } = this;
    const { settings, local, peers, hellos } = this.match;
    const { codec, fps, seats, startup, tape } = settings;
    // A player with a tape needs every tick if it reloads, and this reader may be its host then.
    const isTaped =
      tape || peers.some(({ handshake }) => (handshake.remote?.flags ?? 0) & HAS_TAPE);
    const prefersInput = (isPlayer && isTaped) || archive.state.tick < SAVE_EVERY;
    const saved = canRestore && !(prefersInput && archive.hasStart) ? this.recentSave() : undefined;
    if (!saved && !archive.hasStart) return undefined;
    const header = headerRecord({
      codecHash: hashOfText(codec.signature),
      fps,
      hostSeat: local.seats[0],
      owners: seats.map((owner) => seats.indexOf(owner)),
      hellos: hellos!,
      identities: isPlayer ? this.identities() : [],
      hasSavedWorld: !!saved,
      startup,
    });
    return new Feed([partOf(header), ...(saved ?? [{ bytes: archive.bytes, offset: 0 }])]);
  }

  private recentSave(): readonly Part[] | undefined {
    const { archive, lastSave } = this;
    const { rules, prediction } = this.match;
    const { state, bytes } = archive;
    // The archive may have its end, which a later offset would leave out.
    if (!rules.game.save || archive.hasEnded) return lastSave?.parts;
    if (lastSave && state.tick < lastSave.tick + SAVE_EVERY) return lastSave.parts;
    archive.flush();
    this.lastSave = { tick: state.tick };
    try {
      const world = prediction.confirmedWorld;
      const record = state.savedRecord({ hash: rules.hash(world), text: saveWorld(rules, world) });
      this.lastSave.parts = [partOf(record), { bytes, offset: bytes.end }];
    } catch {
      // A visitor must not end the players' match. The input serves instead, and `syncTest` shows the error.
    }
    return this.lastSave.parts;
  }
}
