// Names that can be added at run time cannot be checked against a list. Their typos can.

type Digit = `${0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9}`;

/** The slips at one letter: doubled, swapped with the next, or dropped from inside the name. */
type SlipsAt<Head extends string, Letter extends string, Tail extends string> = Letter extends Digit
  ? never
  : | `${Head}${Letter}${Letter}${Tail}`
    | (Tail extends `${infer Next}${infer Rest}`
        ? `${Head}${Next}${Letter}${Rest}` | (Head extends '' ? never : `${Head}${Tail}`)
        : never);

type Slips<
  Name,
  Head extends string = '',
  Found = never,
> = Name extends `${infer Letter}${infer Tail}`
  ? Slips<Tail, `${Head}${Letter}`, Found | SlipsAt<Head, Letter, Tail>>
  : Found;

/** Looked up by a name: something that no text is, if that name is a slip of a known one. */
export type Typos<Known> = Record<string, unknown> & {
  readonly [Name in Known & string as Exclude<Slips<Name>, Known> & string]: {
    readonly didYouMean: Name;
  };
};

/** Any name but a slip of the finger away from a known one, such as `'mneu'` beside `'menu'`. */
export type Spelt<Name extends string, Known> = Name & Typos<Known>[Name];

declare const knownNames: unique symbol;

/** Marks a map, at compile time only, with the actions that it is known to have. */
export interface Knows<Known> {
  readonly [knownNames]?: Known;
}
