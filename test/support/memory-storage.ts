import { bindingsStore } from 'marblepad';

/** A controller's `store` option, which saves in `storage`. */
export const storeIn = (storage) => (defaults, options) =>
  bindingsStore(defaults, { ...options, storage });

/** A stand-in for `localStorage`, which counts its writes and can be made full. */
export function memoryStorage() {
  const storage = {
    texts: new Map(),
    writes: 0,
    isFull: false,
    getItem: (key) => storage.texts.get(key) ?? null,
    setItem(key, text) {
      if (storage.isFull) throw new Error('The quota is used up.');
      storage.writes++;
      storage.texts.set(key, text);
    },
  };
  return storage;
}
