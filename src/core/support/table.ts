export type Table<T> = Record<string, T | undefined>;

/** For the lookups that every event makes: about twice as fast as a `Map`, and safe for any name. */
export const table = <T>(): Table<T> => Object.create(null) as Table<T>;

export const entriesOf = <T>(from: Table<T>): T[] => Object.values(from) as T[];

/** A cache slot that the caller keeps, in which a callee may store what it looked up. */
export interface Memo<Note = unknown> {
  note: Note | undefined;
}
