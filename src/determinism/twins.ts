// A timer's callback holds objects of the world in which it was set. In a copy of that world it must
// change the copy. So for the length of the call, the objects that it holds get the copy's contents.

/** From an object that a callback may hold to its counterpart in this world. */
export type Twins = ReadonlyMap<object, object>;

type Contents = [key: unknown, value: unknown][];
type Listlike = unknown[] | Float64Array;

const isChangeable = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Object.isFrozen(value);

const isListlike = (object: object): object is Listlike =>
  Array.isArray(object) || (ArrayBuffer.isView(object) && 'length' in object);

function contentsOf(object: object): Contents {
  return object instanceof Map || object instanceof Set || isListlike(object)
    ? [...(object as Map<unknown, unknown>).entries()]
    : Object.entries(object);
}

function fill(object: object, contents: Contents): void {
  if (object instanceof Map || object instanceof Set) object.clear();
  else if (Array.isArray(object)) object.length = 0;
  else if (!isListlike(object))
    for (const key of Object.keys(object)) Reflect.deleteProperty(object, key);
  for (const [key, value] of contents) {
    if (object instanceof Map) object.set(key, value);
    else if (object instanceof Set) object.add(value);
    else Reflect.set(object, key as string, value);
  }
}

/** Pairs each object of a world with what stands in its place in a copy. */
export function twinsOf(world: object, copy: object): Twins {
  const twins = new Map([[world, copy]]);
  const pair = (own: unknown, other: unknown): unknown =>
    isChangeable(own) &&
    isChangeable(other) &&
    own !== other &&
    !twins.has(own) &&
    twins.set(own, other);
  for (const [own, other] of twins) {
    if (ArrayBuffer.isView(own)) continue;
    const others = Symbol.iterator in own ? contentsOf(other) : undefined;
    contentsOf(own).forEach(([key, value], index) => {
      pair(key, others?.[index]?.[0]);
      pair(value, others ? others[index]?.[1] : other[key as never]);
    });
  }
  return twins;
}

/** The twins of a copy, for a timer that had `older` ones. It may hold objects of either generation. */
export function inherited(older: Twins, fresh: Twins): Twins {
  const twins = new Map(fresh);
  for (const own of older.values()) twins.delete(own);
  for (const [held, own] of older) twins.set(held, fresh.get(own) ?? own);
  return twins;
}

/** Moves the contents of each key of `places` to its value, and points all that they reach there too. */
function move(places: Twins): void {
  const placeOf = (value: unknown): unknown => places.get(value as object) ?? value;
  const reached = new Set(places.keys());
  const moves: [object, Contents][] = [];
  for (const object of reached) {
    if (ArrayBuffer.isView(object) && !places.has(object)) continue;
    const contents = contentsOf(object);
    const parts = contents.flat().filter(isChangeable);
    for (const part of parts) reached.add(part);
    if (places.has(object) || parts.some((part) => places.has(part)))
      moves.push([
        placeOf(object) as object,
        contents.map(([key, value]) => [placeOf(key), placeOf(value)]),
      ]);
  }
  for (const [object, contents] of moves) fill(object, contents);
}

export function callOnTwins(twins: Twins, callback: () => void): void {
  const theirs = [...twins.keys()].map((held) => [held, contentsOf(held)] as const);
  move(new Map([...twins].map(([held, own]) => [own, held])));
  try {
    callback();
  } finally {
    move(twins);
    for (const [held, contents] of theirs) fill(held, contents);
  }
}
