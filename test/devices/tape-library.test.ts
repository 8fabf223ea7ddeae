import { GameClock, orThrow, record, TapeLibrary } from 'marblepad';
import { from } from 'rxjs';
import { afterEach, expect, it, vi } from 'vitest';
import frozenTape from '../fixtures/formats/actions-v1.tape?url';

const presses = (count) =>
  Array.from({ length: count }, (_, n) => ({
    device: 'keyboard',
    control: 'Space',
    value: (n + 1) % 2,
  }));
const newLibrary = (options?) => new TapeLibrary({ name: crypto.randomUUID(), ...options });

async function store(library, count, options?) {
  const [tape, passed] = [library.create(options), []];
  from(presses(count))
    .pipe(record(tape, new GameClock()))
    .subscribe((event) => passed.push(event));
  await tape.flush();
  expect(passed.length).toBe(count);
  return tape.id;
}

afterEach(() => void vi.restoreAllMocks());

it('lists, loads and deletes tapes', async () => {
  const library = newLibrary();
  const id = await store(library, 3000, { notes: { version: '2' } });
  expect(await library.list()).toMatchObject([{ id, isFinished: true, notes: { version: '2' } }]);
  const { events, incomplete } = orThrow(await library.load(id));
  expect([events.map(({ event }) => event), incomplete]).toEqual([presses(3000), undefined]);
  await library.delete(id);
  expect([await library.list(), (await library.load(id)).left.message]).toEqual([
    [],
    `There is no tape "${id}".`,
  ]);
});

it.each([{ maxTapes: 2 }, { maxBytes: 1200 }])('keeps the newest within %j', async (options) => {
  const library = newLibrary(options);
  const ids = [await store(library, 200), await store(library, 200), await store(library, 200)];
  expect((await library.list()).map(({ id }) => id)).toEqual([ids[2], ids[1]]);
});

it('reports a full quota once, keeps what was written, and lets input go on', async () => {
  const [library, onError] = [newLibrary(), vi.fn()];
  await library.list();
  const { put } = IDBObjectStore.prototype;
  let room = 20;
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (...args) {
    if (room-- <= 0) throw new DOMException('The quota is used up.', 'QuotaExceededError');
    return put.apply(this, args);
  });
  const id = await store(library, 50, { onError });
  expect(onError.mock.calls).toMatchObject([
    [{ fault: 'storage', message: 'Recording stopped: The quota is used up.' }],
  ]);
  const { events, incomplete } = orThrow(await library.load(id));
  expect([events.length, incomplete]).toEqual([9, true]);
});

it('opens a database of version 1, laid out by hand', async () => {
  const name = crypto.randomUUID();
  const bytes = new Uint8Array(await (await fetch(frozenTape)).arrayBuffer());
  const info = { id: 'old', createdAt: 1, bytes: bytes.length, duration: 1000, isFinished: true };
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore('tapes', { keyPath: 'id' }).put(info);
    request.result.createObjectStore('pages').put(bytes, ['old', 0]);
  };
  await new Promise((resolve) => (request.onsuccess = resolve));
  request.result.close();

  const library = new TapeLibrary({ name });
  expect([await library.list(), orThrow(await library.load('old')).events.length]).toEqual([
    [info],
    4,
  ]);
});

it('makes room by deleting the oldest tape when the quota is full, and loses nothing', async () => {
  const [library, onError] = [newLibrary(), vi.fn()];
  const old = [await store(library, 10), await store(library, 10)];
  const { put } = IDBObjectStore.prototype;
  let [room, isFull] = [30, true];
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (...args) {
    if (room-- <= 0 && isFull) throw new DOMException('', 'QuotaExceededError');
    return put.apply(this, args);
  });
  const remove = library.delete.bind(library);
  library.delete = (id) => remove(id).then(() => void (isFull = false));
  const id = await store(library, 900, { onError });
  expect((await library.list()).map((tape) => tape.id)).toEqual([id, old[1]]);
  expect([orThrow(await library.load(id)).events.length, onError.mock.calls]).toEqual([900, []]);
});

it('keeps the next tape after the browser has closed the database', async () => {
  const name = crypto.randomUUID();
  const library = new TapeLibrary({ name });
  await store(library, 5);
  await new Promise((resolve) => (indexedDB.deleteDatabase(name).onsuccess = resolve));
  const id = await store(library, 5);
  expect(await library.list()).toMatchObject([{ id, isFinished: true }]);
});

it('does not prune a tape that another tab is still recording', async () => {
  const name = crypto.randomUUID();
  const [first, second] = [0, 1].map(() => new TapeLibrary({ name, maxTapes: 2 }));
  const controller = createController({ jump: ['Space'] });
  const tape = controller.record(first.create());
  await tape.flush();
  for (let run = 0; run < 3; run++) await store(second, 5);
  expect([(await second.list()).at(-1).id, await second.isRecording(tape.id)]).toEqual([
    tape.id,
    true,
  ]);
  controller.dispose();
  await expect.poll(() => second.isRecording(tape.id)).toBe(false);
});

it("keeps each game's tapes apart, and lets one adopt the old ones once", async () => {
  const name = crypto.randomUUID();
  const id = await store(new TapeLibrary({ name }), 3000);
  expect(await new TapeLibrary({ name, game: 'a' }).list()).toEqual([]);
  const heir = new TapeLibrary({ name, game: 'b', adopt: true });
  expect(orThrow(await heir.load(id)).events.length).toBe(3000);
  await heir.delete(id);
  expect(await new TapeLibrary({ name, game: 'b', adopt: true }).list()).toEqual([]);
  expect(await new TapeLibrary({ name }).list()).toMatchObject([{ id }]);
});
