import { createController, GameClock, orThrow, record, TapeLibrary } from 'marblepad';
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

it.each([0, 3000])('raises the version of a tape that needs it after %d events', async (count) => {
  const library = newLibrary();
  await library.list();
  const controller = createController({ jump: ['Space'] });
  const tape = controller.record(library.create());
  for (let n = 0; n < count; n++) controller.trigger('jump', n % 2);
  await tape.flush();
  controller.addState('car', { map: {}, resume: ['KeyW'] });
  controller.dispose();
  await tape.flush();
  const made = vi.spyOn(URL, 'createObjectURL').mockReturnValue('#');
  vi.spyOn(HTMLAnchorElement.prototype, 'click').mockReturnValue();
  await library.download(tape.id);
  const bytes = new Uint8Array(await made.mock.calls[0][0].arrayBuffer());
  expect([bytes[8], orThrow(await library.load(tape.id)).incomplete]).toEqual([2, undefined]);
});
