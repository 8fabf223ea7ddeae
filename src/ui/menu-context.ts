import type { Subscription } from 'rxjs';
import type { PlayerControls, SaveStatus } from '../controls/controls-types.js';
import type { GameController } from '../controller/game-controller.js';
import type { Binding } from '../core/bindings/bindings.js';
import type { Direction } from '../core/rebinding/binding-kind.js';
import type { Result } from '../core/support/result.js';
import type { ControlsMenuOptions } from './controls-menu.js';
import { element } from './element.js';
import type { Say, Words } from './words.js';

/** What the parts of a controls menu share. */
export interface MenuContext {
  readonly controller: GameController;
  readonly controls: PlayerControls;
  readonly settings: ControlsMenuOptions;
  readonly words: Words;
  readonly say: Say;
  /** An action or one direction of it, as the player knows it. */
  nameOf(
    this: void,
    place: { readonly action: string; readonly part?: Direction | number },
  ): string;
  labelOf(this: void, binding: Binding): string;
  /** Tells the player, and their screen reader, what has happened and whether it is saved. */
  announce(this: void, news: string, saving?: SaveStatus): void;
  /** Shows a question over the menu, in place of any other. The subscription ends with it. */
  ask(
    title: string,
    content: readonly Node[],
    options?: { readonly navigates?: boolean },
  ): Subscription;
}

/** `key` lets the focus find the button again once the menu has been drawn anew. */
export function button(
  label: Node | string,
  onclick: () => unknown,
  fields: Partial<HTMLButtonElement> = {},
  key?: string,
): HTMLButtonElement {
  const made = element(
    'button',
    { type: 'button', onclick: (): void => void onclick(), ...fields },
    label,
  );
  if (key) made.dataset.key = key;
  return made;
}

export const buttons = (...all: Node[]): HTMLElement =>
  element('div', { className: 'mp-buttons' }, ...all);
export const hint = (text: string): HTMLElement => element('p', { className: 'mp-hint' }, text);

export const savingOf = (result: Result<void>): SaveStatus =>
  result._tag === 'Right' ? 'saved' : 'failed';
