/** What all objects with one prototype have in common, as far as a checksum cares. */
export interface ObjectType {
  /** What `Object.prototype.toString` gives. */
  readonly label: string;
  /** The built-in type, such as `Object` or `Map`. A game's own class names do not survive a minifier. */
  readonly tag: string;
  /** Why its objects hold state that cannot be read, if they do. */
  readonly problem: string | undefined;
  /** The source of each class in its chain. */
  readonly sources: readonly string[];
  /** The text of each field's function that has been found to be code. */
  readonly arrowFields: Map<string, string>;
  /** Whether a prototype that is no class's gives it data, as after `Object.create(stats)`. */
  readonly inheritsData: boolean;
}

const READABLE =
  /^(Object|\w*Array|Map|Set|Date|RegExp|Error|Number|String|Boolean|BigInt|\w*ArrayBuffer|DataView)$/;

/** A `#name` that the class both declares as an instance field and reads, or a compiler's helper for one. */
function hasPrivateFields(source: string): boolean {
  const isField = ([, name]: RegExpMatchArray): boolean =>
    new RegExp(`[;{}\\n]\\s*#${name.replaceAll('$', '\\$')}\\s*[=;}\\n]`).test(source);
  return (
    [...source.matchAll(/\.#([\w$]+)/g)].some(isField) ||
    /(__privateGet|classPrivateFieldGet\d?)\)?\(this\b|\b_\w+_\w+\.set\(this,/.test(source)
  );
}

const isData = ({ value }: PropertyDescriptor): boolean =>
  value !== undefined && typeof value !== 'function';

function examine(object: object, label: string): ObjectType {
  const tag = label.slice(8, -1);
  const sources: string[] = [];
  let hidesFields = false;
  let hasToJson = false;
  let inheritsData = false;
  for (let level: unknown = object; (level = Object.getPrototypeOf(level));) {
    const maker: unknown = Object.getOwnPropertyDescriptor(level, 'constructor')?.value;
    const source = typeof maker === 'function' ? Function.prototype.toString.call(maker) : '';
    sources.push(source);
    inheritsData ||= !maker && Object.values(Object.getOwnPropertyDescriptors(level)).some(isData);
    // A toJSON cannot see the private fields of a subclass.
    hasToJson ||= Object.hasOwn(level, 'toJSON');
    hidesFields ||= !hasToJson && hasPrivateFields(source);
  }
  const isReadable = READABLE.test(tag);
  const problem = hidesFields
    ? 'has #private fields'
    : isReadable || hasToJson
      ? undefined
      : `is of the type ${tag}`;
  return {
    label,
    tag: isReadable ? tag : 'Object',
    problem,
    sources,
    arrowFields: new Map(),
    inheritsData,
  };
}

const types = /* @__PURE__ */ new WeakMap<object, ObjectType>();

export function typeOf(object: object): ObjectType {
  const prototype = (Object.getPrototypeOf(object) as object | null) ?? Object.prototype;
  const label = Object.prototype.toString.call(object);
  let type = types.get(prototype);
  // A few objects, such as `Math` and a module, share a prototype with others of another type.
  if (type?.label !== label) types.set(prototype, (type = examine(object, label)));
  return type;
}
