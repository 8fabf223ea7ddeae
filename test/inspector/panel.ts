// Reads the inspector's panel as its user does.
import { expect, onTestFinished } from 'vitest';

export const panel = () => document.querySelector('marblepad-inspector')?.shadowRoot;

export const rows = (section) =>
  [...panel().querySelectorAll(`.${section} .row`)].map((row) =>
    [...row.children].map((cell) => cell.innerText).join(' | '),
  );

/** Waits until this is the newest answer. */
export const answers = (text) => expect.poll(() => rows('answers')[0]).toBe(text);

export const keep = (subscription) => onTestFinished(() => subscription.unsubscribe());
