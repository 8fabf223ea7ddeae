import { createController, GameClock, orThrow, record, TapeLibrary } from 'marblepad';
import { from } from 'rxjs';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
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

const idsIn = async (library) => (await library.list()).map(({ id }) => id);

/** Ten tapes of about 2 kB, and then an origin that is `over` its quota by so many bytes. */
async function overQuota(over, { isFreed = true, hidesQuota = false } = {}) {
  const [library, onError, old] = [newLibrary(), vi.fn(), []];
  for (let run = 0; run < 10; run++)
    old.unshift(await store(library, 1, { startup: crypto.getRandomValues(new Uint8Array(2000)) }));
  const { put, delete: remove } = IDBObjectStore.prototype;
  const quota = hidesQuota ? 20_000 : 1e6;
  let [usage, room] = [quota + over, 30];
  vi.spyOn(navigator.storage, 'estimate').mockImplementation(async () => ({
    usage,
    quota: hidesQuota ? usage + 2 ** 33 : quota,
  }));
  vi.spyOn(IDBObjectStore.prototype, 'delete').mockImplementation(function (key) {
    if (this.name === 'tapes' && isFreed) usage -= 2000;
    return remove.call(this, key);
  });
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (...args) {
    if (room-- <= 0 && usage > quota) throw new DOMException('Full.', 'QuotaExceededError');
    return put.apply(this, args);
  });
  const id = await store(library, 300, { onError });
  const kept = (await idsIn(library)).filter((each) => each !== id);
  expect(kept).toEqual(old.slice(0, kept.length));
  const isWhole = orThrow(await library.load(id)).events.length === 300;
  return { deleted: 10 - kept.length, isWhole, errors: onError.mock.calls.length };
}

describe.each([false, true])('over the quota (which the browser hides: %s)', (hidesQuota) => {
  it.each([
    [1000, 1],
    [5000, 3],
  ])('by %i bytes, the oldest %i tapes make room and nothing is lost', async (over, deleted) => {
    expect(await overQuota(over, { hidesQuota })).toEqual({ deleted, isWhole: true, errors: 0 });
  });

  it('by more than all the tapes, none is deleted', async () => {
    expect(await overQuota(30_000, { hidesQuota })).toEqual({
      deleted: 0,
      isWhole: false,
      errors: 1,
    });
  });

  it('deleting stops if it frees nothing', async () => {
    expect(await overQuota(1000, { hidesQuota, isFreed: false })).toEqual({
      deleted: 1,
      isWhole: false,
      errors: 1,
    });
  });
});

function startRecording(library, onError?) {
  const controller = createController({ jump: ['Space'] });
  onTestFinished(() => controller.dispose());
  return { controller, tape: controller.record(library.create({ onError })) };
}
const withoutLocks = () => vi.spyOn(navigator, 'locks', 'get').mockReturnValue(undefined);

it('refuses to delete a tape that is being recorded, until its run has ended', async () => {
  const name = crypto.randomUUID();
  const [own, other] = [0, 1].map(() => new TapeLibrary({ name }));
  for (const library of [own, other]) {
    const { controller, tape } = startRecording(own);
    await tape.flush();
    await expect(library.delete(tape.id)).rejects.toThrow('is still being recorded');
    expect(await idsIn(own)).toEqual([tape.id]);
    controller.stop();
    await library.delete(tape.id);
    expect(await idsIn(own)).toEqual([]);
  }
});

it('reports a tape that another tab has deleted, on a page without locks', async () => {
  withoutLocks();
  const [name, onError] = [crypto.randomUUID(), vi.fn()];
  const [own, other] = [0, 1].map(() => new TapeLibrary({ name }));
  const { controller, tape } = startRecording(own, onError);
  await tape.flush();
  await other.delete(tape.id);
  controller.trigger('jump');
  controller.stop();
  await tape.flush();
  expect(onError.mock.calls).toMatchObject([
    [{ message: 'Recording stopped: The tape was deleted while it was being recorded.' }],
  ]);
  expect(await other.list()).toEqual([]);
});

it('prunes an unfinished tape only after a day, on a page without locks', async () => {
  withoutLocks();
  const name = crypto.randomUUID();
  const [own, other] = [0, 1].map(() => new TapeLibrary({ name, maxTapes: 1 }));
  const { tape } = startRecording(own, vi.fn());
  await tape.flush();
  const second = await store(other, 5);
  expect(await idsIn(other)).toEqual([second, tape.id]);
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 25 * 60 * 60 * 1000);
  const third = await store(other, 5);
  expect(await idsIn(other)).toEqual([third]);
});

it('keeps a long run when it ends, although newer tapes fill the library', async () => {
  const library = newLibrary({ maxTapes: 2 });
  const { controller, tape } = startRecording(library);
  const [, newest] = [await store(library, 5), await store(library, 5)];
  controller.stop();
  await tape.flush();
  expect(await idsIn(library)).toEqual([newest, tape.id]);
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

it('adopts when asked to later, once, even in two tabs at a time', async () => {
  const name = crypto.randomUUID();
  const unnamed = new TapeLibrary({ name });
  const old = await store(unnamed, 5);
  const own = await store(new TapeLibrary({ name, game: 'a' }), 5);
  const adopting = () => idsIn(new TapeLibrary({ name, game: 'a', adopt: true }));
  for (const ids of await Promise.all([adopting(), adopting()]))
    expect(ids.sort()).toEqual([old, own].sort());
  await store(unnamed, 5);
  expect((await adopting()).length).toBe(2);
});

it('records although it cannot adopt, says so, and adopts at the next visit', async () => {
  const [name, onWarning] = [crypto.randomUUID(), vi.fn()];
  const old = await store(new TapeLibrary({ name }), 5);
  vi.spyOn(indexedDB, 'databases').mockRejectedValueOnce(new Error('Busy.'));
  const own = await store(new TapeLibrary({ name, game: 'a', adopt: true, onWarning }), 5);
  expect(onWarning.mock.calls).toEqual([[`The tapes in "${name}" are not adopted yet: Busy.`]]);
  const ids = await idsIn(new TapeLibrary({ name, game: 'a', adopt: true }));
  expect(ids.sort()).toEqual([old, own].sort());
});

it("takes its controller's name, beside limits of its own", async () => {
  const game = crypto.randomUUID();
  const controller = createController({ jump: ['Space'] }, { game });
  const library = new TapeLibrary(controller, { maxTapes: 1 });
  const [, id] = [await store(library, 5), await store(library, 5)];
  expect(await idsIn(new TapeLibrary({ game }))).toEqual([id]);
  controller.dispose();
});
