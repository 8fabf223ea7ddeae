// A page's tape is a list of entries, each of which was one task of the page. An entry's first event
// is its trigger. The notes after it describe it further, or say what the page read meanwhile.

export type Field = string | number | boolean;
export type Fields = Readonly<Record<string, Field | undefined>>;

export interface PageEvent extends Fields {
  readonly device: string;
  readonly control: string;
  readonly value: number;
}

export const pageEvent = (control: string, fields?: Fields): PageEvent => ({
  device: 'page',
  control,
  value: 0,
  ...fields,
});

const TRIGGERS = /* @__PURE__ */ new Set(['Frame', 'Timers', 'Check', 'Load', 'Ran', 'Observed']);

export const isDomEvent = (event: PageEvent): boolean => event.type !== undefined;

export const isTrigger = (event: PageEvent): boolean =>
  isDomEvent(event) || (event.device === 'page' && TRIGGERS.has(event.control));

/** More fields of the trigger. The tape allows 16 in an event, and stores each set of texts once. */
export const isDetail = (event: PageEvent): boolean => event.control === 'Detail';

/** A note of a value that the page polled, such as a pad's button or `innerWidth`. */
export const isPolled = (event: PageEvent): boolean => event.read !== undefined;
