// Replaces parts of the browser's API for the life of the page. What a browser lacks stays absent.

export type Native = (...args: unknown[]) => unknown;

/** The prototype of a global class, if this browser has it. */
export const prototypeOf = (name: string): object | undefined =>
  (Reflect.get(globalThis, name) as { prototype?: object } | undefined)?.prototype;

function descriptorOf(owner: object | undefined, key: string): PropertyDescriptor | undefined {
  if (!owner) return undefined;
  const own = Object.getOwnPropertyDescriptor(owner, key);
  return own ?? descriptorOf(Object.getPrototypeOf(owner) as object | undefined, key);
}

/** `handle` gets the receiver, the arguments and the browser's own function. */
export function patchMethod<Self = object>(
  owner: object | undefined,
  key: string,
  handle: (self: Self, args: unknown[], real: Native) => unknown,
): void {
  const found = descriptorOf(owner, key);
  const real = found?.value as Native | undefined;
  if (typeof real !== 'function') return;
  function standIn(this: Self, ...args: unknown[]): unknown {
    return handle(this, args, real!);
  }
  // Libraries count a function's parameters to tell versions of an API apart.
  Object.defineProperties(standIn, { name: { value: key }, length: { value: real.length } });
  Object.defineProperty(owner, key, { ...found, value: standIn });
}

/** Calls `notice` before each call of the method. */
export function watchMethod<Self = object>(
  owner: object | undefined,
  key: string,
  notice: (self: Self, args: unknown[]) => void,
): void {
  patchMethod<Self>(owner, key, (self, args, real) => {
    notice(self, args);
    return real.apply(self, args);
  });
}

export function patchGetter<Self = object>(
  owner: object | undefined,
  key: string,
  read: (self: Self, real: () => unknown) => unknown,
): void {
  const found = descriptorOf(owner, key);
  if (!found?.get) return;
  Object.defineProperty(owner, key, {
    ...found,
    get(this: Self | undefined): unknown {
      const self = this ?? (globalThis as Self);
      return read(self, () => found.get!.call(self));
    },
  });
}

export function patchSetter<Self = object>(
  owner: object | undefined,
  key: string,
  write: (self: Self, value: unknown, real: (value: unknown) => void) => void,
): void {
  const found = descriptorOf(owner, key);
  if (!found?.set) return;
  Object.defineProperty(owner, key, {
    ...found,
    set(this: Self, value: unknown): void {
      write(this, value, (given) => found.set!.call(this, given));
    },
  });
}

/** `make` returns the instance. The class keeps its prototype and statics, and can be extended. */
export function patchClass<Instance extends object>(
  name: string,
  make: (args: unknown[], real: (args: unknown[]) => Instance) => Instance,
): void {
  const real = Reflect.get(globalThis, name) as (new (...args: unknown[]) => Instance) | undefined;
  if (typeof real !== 'function') return;
  const standIn = new Proxy(real, {
    construct: (_, args: unknown[], kind) =>
      make(args, (given) => Reflect.construct(real, given, kind) as Instance),
  });
  Reflect.set(globalThis, name, standIn);
}
