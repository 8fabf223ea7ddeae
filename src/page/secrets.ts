import { hidesTyping } from '../devices/closed-roots.js';

const SECRET_PURPOSE = /password|one-time-code|\bcc-/i;

/** Knows where a player types what must never be on a tape. */
export class Secrets {
  /** A field stays secret when a "show password" button makes it plain text. */
  private readonly fields = new WeakSet<object>();

  has(target: unknown): boolean {
    if (!(target instanceof HTMLInputElement)) return false;
    const isSecret =
      target.type === 'password' || SECRET_PURPOSE.test(target.getAttribute('autocomplete') ?? '');
    if (isSecret) this.fields.add(target);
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
