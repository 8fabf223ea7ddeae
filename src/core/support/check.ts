/** Throws at the call for a programmer's mistake. `place` names the function and the option. */
export function check(isValid: boolean, place: string, rule: string, given: unknown): void {
  if (!isValid) throw new RangeError(`${place} must be ${rule}, but is ${described(given)}.`);
}

export function checkDuration(place: string, duration: number): void {
  check(Number.isSafeInteger(duration) && duration > 0, place, 'whole ms above 0', duration);
}

export function checkCount(place: string, count: number, least = 1): void {
  check(Number.isSafeInteger(count) && count >= least, place, `a whole number ≥ ${least}`, count);
}

export function checkOneOf(place: string, given: unknown, allowed: readonly unknown[]): void {
  const isValid = given === undefined || allowed.includes(given);
  check(isValid, place, `one of ${allowed.join(', ')}`, given);
}

/** The input state of that name, or an error that lists those that there are. */
export function stateNamed<State>(states: Readonly<Record<string, State>>, name: string): State {
  if (Object.hasOwn(states, name)) return states[name];
  throw new RangeError(
    `There is no input state "${name}". The states are: ${Object.keys(states).join(', ')}.`,
  );
}

function described(given: unknown): string {
  if (typeof given === 'function') return 'a function';
  if (typeof given !== 'object' || !given) return String(given);
  const type = given.constructor?.name ?? 'Object';
  try {
    if (/^(Object|Array)$/.test(type)) return JSON.stringify(given).slice(0, 200);
  } catch {
    // It is circular.
  }
  return `of the type ${type}`;
}

/** Refuses an option under the name that another function has for it, which would do nothing here. */
export function checkNotNamed(place: string, options: object, wrong: string, right: string): void {
  if ((options as Record<string, unknown>)[wrong] === undefined) return;
  throw new RangeError(`${place} has no option "${wrong}". Use "${right}".`);
}

/** Throws where an option was given the function that makes its value. */
export function checkCalled(option: string, maker: string, given: unknown): void {
  const rule = `${maker}(), with the parentheses`;
  check(typeof given !== 'function', `The option ${option}`, rule, 'a function');
}

export function checkPlayer(place: string, number: number, most: number): void {
  if (Number.isInteger(number) && number >= 1 && number <= most) return;
  const rule = most ? `from 1 to maxPlayers (${most})` : 'left out without the option players';
  check(
    false,
    `${place}: the number`,
    rule,
    typeof number === 'string' ? `"${String(number)}"` : number,
  );
}

/** Refuses a field that would do nothing, such as a misspelt option. */
export function checkFields(place: string, given: object, known: readonly string[]): void {
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new RangeError(`${place} has no field "${unknown}". Its fields are: ${known.join(', ')}.`);
}
