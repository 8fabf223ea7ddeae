import type { StreamedRecording } from '../core/events/recording.js';
import { STORAGES } from './apis/storage.js';
import type { PageEvent } from './page-events.js';

/** What a page's tape holds that its player may not want to share. */
export interface PageTapeContents {
  /** What was typed into each field or `prompt`, with text that was deleted again. */
  readonly typed: readonly { readonly field: string; readonly text: string }[];
  /** Every printable key that was pressed, in order. A game may read a name from the keys alone. */
  readonly keys: string;
  /** The items that the page read. One named `(keys)` is the list of all names. */
  readonly storage: readonly {
    readonly storage: string;
    readonly key: string;
    readonly text: string;
  }[];
  /** What the page used that a replay does not cover, such as `'a WebSocket'`. */
  readonly uncovered: readonly string[];
  readonly hasCrashed: boolean;
}

export function contentsOf({ events }: StreamedRecording<PageEvent>): PageTapeContents {
  const typed: { field: string; text: string }[] = [];
  const storage: { storage: string; key: string; text: string }[] = [];
  const [keys, uncovered] = [[] as string[], [] as string[]];
  let [field, hasCrashed] = ['', false];
  /** Of the values that a field had, only those that it then lost are listed, and its last. */
  const latest = new Map<string, { field: string; text: string }>();
  function type(text: string): void {
    const last = latest.get(field);
    if (last && text.startsWith(last.text)) last.text = text;
    else if (!last?.text.startsWith(text)) {
      latest.set(field, { field, text });
      typed.push(latest.get(field)!);
    }
  }

  for (const { event } of events) {
    const { control, key, text, target } = event;
    if (target !== undefined) field = String(target);
    if (event.typed !== undefined) type(String(event.typed));
    else if (event.type === 'keydown' && !event.repeat)
      keys.push(String(key).length === 1 ? String(key) : '');
    else if (control === 'Uses') uncovered.push(String(event.what));
    else if (control === 'Error') hasCrashed = true;
    else if (text === undefined) continue;
    else if (control === 'prompt') typed.push({ field: 'prompt', text: String(text) });
    else if (STORAGES.includes(control.replace(/Keys$/, '')))
      storage.push({
        storage: control.replace(/Keys$/, ''),
        key: String(key ?? '(keys)'),
        text: String(text),
      });
  }
  return {
    typed,
    keys: keys.join(''),
    storage,
    uncovered,
    hasCrashed,
  };
}
