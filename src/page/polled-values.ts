import type { Field, Fields, PageEvent } from './page-events.js';

function isSame(a: Fields, b: Fields | undefined): boolean {
  if (a === b) return true;
  if (!b) return false;
  for (const key in a) if (a[key] !== b[key]) return false;
  for (const key in b) if (a[key] !== b[key]) return false;
  return true;
}

/** One value that the page polls. It is taped only when it changes, with the read that saw the change. */
export class Cell {
  /** What the last read gave, or in a replay what the next will give. */
  known: Fields | undefined = undefined;
  /** In a replay, the changes that the current entry has yet to read. */
  readonly coming: { readonly read: number; readonly fields: Fields }[] = [];
  /** How many notes it has written. */
  changes = 0;
  private taped: Fields | undefined = undefined;
  private entry = -1;
  private reads = 0;

  constructor(
    private readonly values: PolledValues,
    private readonly name: PageEvent,
  ) {}

  read(real: () => Fields): Fields {
    const { values, coming } = this;
    if (values.isUnseen) return (values.isFromTape && this.known) || real();
    if (this.entry !== values.entry) this.reads = 0;
    this.entry = values.entry;
    const read = this.reads++;
    while (coming.length > 0 && coming[0].read <= read) this.known = coming.shift()!.fields;
    const fields = (values.isFromTape && this.known) || real();
    if (!isSame(fields, this.taped)) {
      this.changes++;
      values.write({ ...this.name, ...fields, read });
    }
    this.assume(fields);
    return fields;
  }

  /** Gives the value that it has until the tape says otherwise. */
  startAt(fields: Fields): void {
    this.taped = fields;
    this.known ??= fields;
  }

  /** Notes a value that a replay will know without the tape, such as one that the page has stored. */
  assume(fields: Fields): void {
    this.known = this.taped = fields;
  }
}

/** Text, a boolean, any number or null as a note's fields. */
export function scalarFields(scalar: unknown): Fields {
  if (typeof scalar === 'string') return { value: 0, text: scalar };
  if (typeof scalar === 'boolean') return { value: 0, flag: scalar };
  if (typeof scalar !== 'number') return { value: 0, isNull: true };
  return Number.isFinite(scalar) ? { value: scalar } : { value: 0, number: String(scalar) };
}

export const scalarOf = ({ value, text, flag, number, isNull }: Fields): Field | null =>
  isNull ? null : (text ?? flag ?? (number === undefined ? value! : Number(number)));

/** All that the page reads from outside itself: live from the browser, and in a replay from the tape. */
export class PolledValues {
  isFromTape = false;
  /** Set while the recorder reads for itself, which must not count among the page's reads. */
  isUnseen = false;
  entry = 0;
  private readonly cells = new Map<string, Map<Field | undefined, Cell>>();
  private staged: readonly PageEvent[] = [];
  private readonly expecting = new Set<Cell>();

  constructor(readonly write: (note: PageEvent) => void) {}

  cell(control: string, key?: Field, device = 'page'): Cell {
    const name = device === 'page' ? control : `${device}.${control}`;
    let byKey = this.cells.get(name);
    if (!byKey) this.cells.set(name, (byKey = new Map<Field | undefined, Cell>()));
    let cell = byKey.get(key);
    if (!cell) byKey.set(key, (cell = new Cell(this, { device, control, value: 0, key })));
    return cell;
  }

  cellsOf(control: string): Iterable<Cell> {
    return this.cells.get(control)?.values() ?? [];
  }

  scalar(control: string, key: Field | undefined, real: () => unknown): Field | null {
    return scalarOf(this.cell(control, key).read(() => scalarFields(real())));
  }

  unseen<T>(work: () => T): T {
    const was = this.isUnseen;
    this.isUnseen = true;
    try {
      return work();
    } finally {
      this.isUnseen = was;
    }
  }

  /** Changed code may read a value earlier than the tape did. It then gets the first one taped. */
  foresee({ device, control, key, ...fields }: PageEvent): void {
    this.cell(control, key, device).known ??= { ...fields, read: undefined };
  }

  /** Gives the notes of the entry that is about to be replayed. */
  stage(notes: readonly PageEvent[]): void {
    if (this.staged.length > 0) this.nextEntry();
    this.staged = notes;
  }

  nextEntry(): void {
    this.entry++;
    if (this.expecting.size + this.staged.length === 0) return;
    for (const cell of this.expecting)
      cell.known = cell.coming.splice(0).at(-1)?.fields ?? cell.known;
    this.expecting.clear();
    for (const { device, control, key, read, ...fields } of this.staged) {
      const cell = this.cell(control, key, device);
      cell.coming.push({ read: Number(read), fields });
      this.expecting.add(cell);
    }
    this.staged = [];
  }
}
