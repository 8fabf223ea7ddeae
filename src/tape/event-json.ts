/** JSON of a flat event. `JSON.stringify` alone would lose the sign of -0. */
export function eventJson(event: object): string {
  const fields = Object.entries(event)
    .filter(([, value]) => value !== undefined)
    .map(
      ([key, value]) =>
        `${JSON.stringify(key)}:${Object.is(value, -0) ? '-0' : JSON.stringify(value)}`,
    );
  return `{${fields.join(',')}}`;
}
