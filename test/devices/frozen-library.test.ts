import { controllerPipeline, decodeStartup, inputMap, orThrow } from 'marblepad';
import { TapeLibrary, verifyReplay } from 'marblepad';
import * as t from 'io-ts';
import { beforeEach, describe, expect, it } from 'vitest';
import { FROZEN_SAVES } from '../support/frozen-saves.js';

const game = {
  input: controllerPipeline(inputMap({ jump: 'Space' })),
  start: () => ({ jumps: 0 }),
  step: (world, state) => void (state.justPressed('jump') && world.jumps++),
};

const resultOf = (request) =>
  new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
const valueOf = ({ value, base64 }) =>
  value ?? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

async function restore(name, { version, stores }) {
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const [storeName, { keyPath, records }] of Object.entries(stores)) {
      const store = request.result.createObjectStore(storeName, { keyPath });
      for (const record of records) store.put(valueOf(record), keyPath ? undefined : record.key);
    }
  };
  (await resultOf(request)).close();
}

async function recordsIn(name, storeName) {
  const database = await resultOf(indexedDB.open(name));
  const records = await resultOf(database.transaction(storeName).objectStore(storeName).getAll());
  database.close();
  return records;
}

/** Each tape's presses, whether it broke off, and its checksums, which must verify. */
async function contentsOf(library) {
  const contents = [];
  for (const { id, notes } of await library.list()) {
    const recording = orThrow(await library.load(id));
    const { ok, message } = verifyReplay(recording, game);
    expect(ok, message).toBe(true);
    expect(orThrow(decodeStartup(recording.startup, t.unknown))).toEqual({ seed: 7 });
    const presses = recording.events.filter(
      ({ event }) => event.control === 'Space' && event.value,
    );
    contents.push([presses.length, recording.checksums.length, !!recording.incomplete, notes]);
  }
  return contents;
}

describe.each(FROZEN_SAVES)('the tape library of $title', ({ indexedDB: saved, place }) => {
  beforeEach(async () => {
    for (const name of ['marblepad-tapes', 'gem-tapes'].flatMap((each) => [
      each,
      `gem-run:${each}`,
    ]))
      await resultOf(indexedDB.deleteDatabase(name));
    for (const [name, database] of Object.entries(saved)) await restore(name, database);
  });

  it('opens whole, and its tapes verify', async () => {
    expect(await contentsOf(new TapeLibrary(place))).toEqual([
      [10, 2, true, undefined],
      [300, 60, false, { level: 'één' }],
    ]);
  });

  it('opens under a name that the game chose', async () => {
    for (const options of [place, place.adopt ? {} : place]) {
      const library = new TapeLibrary({ ...options, name: 'gem-tapes' });
      expect(await contentsOf(library)).toEqual([[5, 1, false, undefined]]);
    }
  });

  it('does not bring back a deleted tape, and leaves the unnamed library as it was', async () => {
    const unnamed = saved['marblepad-tapes'] ?? saved['gem-run:marblepad-tapes'];
    if (!place.adopt) await restore('marblepad-tapes', unnamed);
    const open = () => new TapeLibrary({ ...place, adopt: true });
    const [newer, older] = await open().list();
    await open().delete(newer.id);
    expect(await open().list()).toEqual([older]);
    for (const [name, { records }] of Object.entries(unnamed.stores))
      expect(await recordsIn('marblepad-tapes', name)).toEqual(records.map(valueOf));
  });
});
