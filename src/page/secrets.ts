import { hidesTyping } from '../devices/closed-roots.js';

const SECRET_PURPOSE = /pass(w|code|phrase)|one-time-code|\bcc-/i;

/** Knows where a player types what must never be on a tape. */
export class Secrets {
  /** A field stays secret when a "show password" button makes it plain text. */
  private readonly fields = new WeakSet<object>();

  /** What was last typed into one. Another kind of that button copies it into a new field. */
  private latest = '';

  has(target: unknown): boolean {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return false;
    const { type, name, id, value } = target;
    if (/^(checkbox|radio|button|submit)$/.test(type)) return false;
    const isCopy = type === 'text' && value !== '' && value === this.latest;
    if (
      isCopy ||
      SECRET_PURPOSE.test(`${type} ${name} ${id} ${target.getAttribute('autocomplete')}`)
    )
      this.fields.add(target);
    if (this.fields.has(target) && value) this.latest = value;
    return this.fields.has(target);
  }

  add(field: object): void {
    this.fields.add(field);
  }

  /** Also true of a closed shadow root, which may hold a password field. */
  mayHide(target: unknown): boolean {
    return this.has(target) || (target instanceof HTMLElement && hidesTyping(target));
  }
}
