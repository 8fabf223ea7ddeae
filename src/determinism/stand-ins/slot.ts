import { runFor, sourceFor } from '../scope.js';

export type Callable = (this: unknown, ...args: unknown[]) => unknown;

/** One global that is swapped for the length of a step. */
export interface Swap {
  put(): void;
  restore(): void;
}

/** The object in the prototype chain that has the property. */
function holderOf(owner: object, key: string): object {
  let holder: object | null = owner;
  while (holder && !Object.hasOwn(holder, key))
    holder = Object.getPrototypeOf(holder) as object | null;
  return holder ?? owner;
}

/** Swaps one function of an object. A function that the engine lacks stays absent. */
export class Slot implements Swap {
  /** The page's own. It is read at every swap, since fake timers and spies come and go. */
  real!: Callable;
  private readonly holder: object;
  private target: Record<string, unknown> | undefined = undefined;
  private readonly standIn: unknown;

  constructor(
    private readonly owner: object,
    private readonly key: string,
    standInOf: (slot: Slot) => unknown,
  ) {
    this.holder = holderOf(owner, key);
    this.standIn = standInOf(this);
  }

  put(): void {
    const { owner, holder, key } = this;
    const target = holder === owner || Object.hasOwn(owner, key) ? owner : holder;
    const real = target[key as never] as Callable | undefined;
    this.target = real && (target as Record<string, unknown>);
    if (!real) return;
    this.real = real;
    this.target![key] = this.standIn;
  }

  restore(): void {
    if (this.target) this.target[this.key] = this.real;
  }
}

/** Handles a call in a run. `real` is the page's own function. */
export type Replacement<Run> = (run: Run, args: unknown[], real: Callable) => unknown;

const replacing =
  <Run>(find: (name: string) => Run | undefined) =>
  (owner: object, prefix: string, key: string, replacement: Replacement<Run>): Slot =>
    new Slot(owner, key, (slot) => {
      const name = prefix + key;
      const standIn = (...args: unknown[]): unknown => {
        const run = find(name);
        return run ? replacement(run, args, slot.real) : slot.real.apply(owner, args);
      };
      return Object.defineProperty(standIn, 'name', { value: key });
    });

/**
 * A function that `replacement` replaces in a run. A library may keep it and call it at any time, so
 * outside a run it is the page's own.
 */
export const replaceInRun = /* @__PURE__ */ replacing(runFor);

/** The same for a clock or a source of random numbers, which a recorded page replaces too. */
export const replaceReading = /* @__PURE__ */ replacing(sourceFor);

/** A method of a prototype. `call` decides how to call the page's own, or what to do instead. */
export function method<Self extends object>(
  prototype: Self,
  key: string,
  call: (self: Self, args: unknown[], real: Callable) => unknown,
): Slot {
  return new Slot(prototype, key, (slot) => {
    return function (this: Self, ...args: unknown[]): unknown {
      return call(this, args, slot.real);
    };
  });
}

/** A property that is read through a getter. `read` is given the page's own value. */
export function getter(owner: object, key: string, read: (real: unknown) => unknown): Swap[] {
  const holder = holderOf(owner, key);
  const real = Object.getOwnPropertyDescriptor(holder, key);
  if (!real || (holder === owner && !real.configurable)) return [];
  const standIn = {
    configurable: true,
    get(this: unknown): unknown {
      return read(real.get ? real.get.call(this) : real.value);
    },
  };
  // An inherited getter is shadowed, which takes a twentieth of the time of changing its prototype.
  return [
    {
      put: () => Object.defineProperty(owner, key, standIn),
      restore: () =>
        holder === owner
          ? Object.defineProperty(owner, key, real)
          : Reflect.deleteProperty(owner, key),
    },
  ];
}
