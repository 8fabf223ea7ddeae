import type { PageParts } from '../page-parts.js';
import type { PageRun } from '../page-run.js';
import { patchGetter, patchMethod } from '../patch.js';
import { scalarFields, scalarOf } from '../polled-values.js';

export const STORAGES = ['localStorage', 'sessionStorage'];

type Native = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;

/** Tapes an item when the page reads it, unless the page wrote it. A replay leaves the real items alone. */
class TapedStorage {
  /** The items that the page has written (true) or removed while it could not touch the real ones. */
  private readonly changed = new Map<string, boolean>();

  constructor(
    private readonly page: PageRun,
    private readonly name: string,
    private readonly real: Storage,
    private readonly native: Native,
  ) {}

  get(key: string): string | null {
    const cell = this.page.values.cell(this.name, key);
    const read = cell.read(
      () =>
        (this.page.isSandboxed && cell.known) ||
        scalarFields(this.native.getItem.call(this.real, key)),
    );
    return scalarOf(read) as string | null;
  }

  /** It tapes no value. */
  has(key: string): boolean {
    const { values } = this.page;
    return !!values.scalar(
      `${this.name}Has`,
      key,
      () => values.unseen(() => this.get(key)) !== null,
    );
  }

  set(key: string, text: string | null): void {
    if (this.page.isDetached) this.changed.set(key, text !== null);
    else if (text === null) this.native.removeItem.call(this.real, key);
    else this.native.setItem.call(this.real, key, text);
    this.page.values.cell(this.name, key).assume(scalarFields(text));
  }

  keys(): string[] {
    const text = this.page.values.scalar(`${this.name}Keys`, undefined, () =>
      JSON.stringify(this.ownKeys()),
    );
    return JSON.parse(String(text)) as string[];
  }

  clear(): void {
    for (const key of this.ownKeys()) this.set(key, null);
    for (const cell of this.page.values.cellsOf(this.name)) cell.assume(scalarFields(null));
  }

  private ownKeys(): string[] {
    const keys = Object.keys(this.real);
    if (!this.page.isDetached) return keys;
    return [...new Set([...keys, ...this.changed.keys()])].filter(
      (key) => this.changed.get(key) ?? true,
    );
  }
}

/** For `localStorage.best = 3` and `Object.keys(localStorage)`. */
function proxyOf(storage: TapedStorage): Storage {
  const isItem = (key: PropertyKey): key is string =>
    typeof key === 'string' && !(key in Storage.prototype);
  return new Proxy(Object.create(Storage.prototype) as Storage, {
    get: (base, key, proxy): unknown =>
      isItem(key) ? (storage.get(key) ?? undefined) : Reflect.get(base, key, proxy),
    set(_, key, value): boolean {
      storage.set(String(key), String(value));
      return true;
    },
    deleteProperty(_, key): boolean {
      storage.set(String(key), null);
      return true;
    },
    has: (base, key) => (isItem(key) ? storage.has(key) : key in base),
    ownKeys: () => storage.keys(),
    // A getter, so that listing the keys reads no item.
    getOwnPropertyDescriptor: (_, key) =>
      typeof key === 'string' && storage.keys().includes(key)
        ? { configurable: true, enumerable: true, get: () => storage.get(key) }
        : undefined,
  });
}

export function takeOverStorage({ page }: PageParts): void {
  const native = Object.fromEntries(
    ['getItem', 'setItem', 'removeItem'].map((key) => [key, Reflect.get(Storage.prototype, key)]),
  ) as Native;
  const storages = new WeakMap<object, TapedStorage>();
  for (const name of STORAGES) {
    let proxy: Storage | undefined;
    patchGetter(window, name, (_, real) => {
      if (proxy) return proxy;
      const storage = new TapedStorage(page, name, real() as Storage, native);
      storages.set((proxy = proxyOf(storage)), storage);
      return proxy;
    });
  }

  const methods: Record<string, (storage: TapedStorage, args: string[]) => unknown> = {
    getItem: (storage, [key]) => storage.get(key),
    setItem: (storage, [key, text]) => storage.set(key, text),
    removeItem: (storage, [key]) => storage.set(key, null),
    key: (storage, [index]) => storage.keys()[Number(index)] ?? null,
    clear: (storage) => storage.clear(),
  };
  for (const [key, method] of Object.entries(methods))
    patchMethod(Storage.prototype, key, (self, args, real) => {
      const storage = storages.get(self);
      return storage ? method(storage, args.map(String)) : real.apply(self, args);
    });
  patchGetter(
    Storage.prototype,
    'length',
    (self, real) => storages.get(self)?.keys().length ?? real(),
  );
}
