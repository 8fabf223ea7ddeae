import { merge, Subscription } from 'rxjs';
import { checkWhose } from '../controls/check-whose.js';
import type { WhoseControls } from '../controls/controls-types.js';
import type { InputHost } from '../controls/input-host.js';
import { promptsFor } from '../controls/prompts.js';
import { GAME } from '../core/layers/input-states.js';
import { keyboardLayout } from '../devices/page.js';
import { adoptIconStyles, promptElement } from './icons.js';
import type { Words } from './words.js';

/** Keeps an element showing the action's control on the device in use, until you unsubscribe. */
export function showPrompt<A extends string>(
  target: Element,
  host: InputHost<A>,
  action: NoInfer<A>,
  { words, state = GAME, player }: WhoseControls & { readonly words?: Partial<Words> } = {},
): Subscription {
  checkWhose(host, state, player);
  let keyboard: ReadonlyMap<string, string> | undefined;
  /** The prompt on the page, as JSON. Most changes of the host leave it as it is. */
  let shown: string | undefined;

  function show(): void {
    const status = host.status(player);
    // While its state is removed, the last prompt stays.
    if (!Object.hasOwn(status.states, state)) return;
    const prompt = promptsFor(status, state, player, keyboard).prompt(action);
    const json = JSON.stringify(prompt ?? null);
    if (json === shown) return;
    shown = json;
    target.replaceChildren(...(prompt ? [promptElement(prompt, words)] : []));
  }

  const layoutLoaded = keyboardLayout().then((layout) => {
    keyboard = layout;
  });
  adoptIconStyles(target);
  show();
  const changes = merge(host.change$, layoutLoaded).subscribe(show);
  // It stays open when the host ends, so that teardowns added to it run only when the caller unsubscribes.
  return new Subscription(() => changes.unsubscribe());
}
