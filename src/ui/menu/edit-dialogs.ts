// Makes the menu's edits. What an edit would do besides is said first, and again once it is done.

import type { ControlsEdit } from '../../controls/edit-types.js';
import { isSameOn } from '../../controls/presets.js';
import type { Slot } from '../../core/rebinding/slots.js';
import { element } from '../element.js';
import { effectsWords, refusalWords } from './edit-words.js';
import type { MenuContext } from './menu-context.js';
import { button, buttons, cancelButton, hint, keyed, row } from './widgets.js';

/** One answer to a question. */
export interface Choice {
  readonly label: string;
  readonly edit: ControlsEdit;
  /** What to announce once it is made. */
  readonly news: string;
  readonly after?: () => void;
}

export function apply(menu: MenuContext, { edit, news, after }: Omit<Choice, 'label'>): void {
  const { controls, announce } = menu;
  const { effects, refusal } = controls.preview(edit);
  if (refusal) return announce(refusalWords(menu, refusal, menu.say('unchanged')));
  // A touch control is called by its label, which the edit may change.
  const told = `${news} ${effectsWords(menu, effects)}`.trim();
  after?.();
  controls.edit(edit);
  announce(told, controls.getSnapshot().saving);
}

/** Each choice says what it would do. One that would be refused is left out, and the question says why. */
export function choose(
  menu: MenuContext,
  title: string,
  choices: readonly Choice[],
  { notes = [] as string[], startsOnCancel = false } = {},
): void {
  const reasons = new Set(notes);
  const offered = choices.flatMap((choice) => {
    const { effects, refusal } = menu.controls.preview(choice.edit);
    if (refusal) reasons.add(refusalWords(menu, refusal, menu.say('cannotSwap')));
    if (refusal) return [];
    const made = button(choice.label, () => apply(menu, choice));
    if (effects.length > 0) made.append(element('small', {}, effectsWords(menu, effects)));
    return made;
  });
  const cancel = cancelButton(menu);
  menu.ask(title, [...[...reasons].map(hint), buttons(...offered, cancel)]);
  if (startsOnCancel) cancel.focus();
}

export function clearSlot(menu: MenuContext, slot: Slot): void {
  const news = menu.say('cleared', {
    name: menu.nameOf(slot),
    control: menu.labelOf(slot.binding!),
  });
  apply(menu, { edit: { type: 'rebind', slot }, news });
}

/** On the open tab's device alone. */
export function resetAction(menu: MenuContext, action: string): void {
  const { say, column } = menu;
  const name = menu.nameOf({ action });
  const edit = { type: 'reset', action, column } as const;
  const { effects } = menu.controls.preview(edit);
  const isKept = effects.some(({ kind }) => kind === 'kept');
  const news = say('wasReset', { name });
  if (isKept) return menu.announce(effectsWords(menu, effects));
  if (effects.length === 0) return apply(menu, { edit, news });
  const isShared = effects.some(({ kind }) => kind === 'shared');
  const replace = { label: say('replace'), edit: { ...edit, conflict: 'replace' }, news } as const;
  choose(menu, say('resetQuestion', { name }), [
    ...(isShared ? [replace] : []),
    { label: say(isShared ? 'keepBoth' : 'useAnyway'), edit, news },
  ]);
}

export function askToResetAll(menu: MenuContext): void {
  const { say, controls } = menu;
  const after = (): void => {
    controls.replaceUnreadable();
    if (Object.keys(controls.getSnapshot().preferences).length > 0)
      controls.setPreferences({ prompts: undefined, icons: undefined, confirm: undefined });
  };
  const edit = { type: 'reset' } as const;
  const isWhole = !controls.preview(edit).effects.some(({ kind }) => kind === 'kept');
  const news = say(isWhole ? 'allWereReset' : 'restWereReset');
  const all = { label: say('resetAll'), edit, news, after };
  choose(menu, say('resetAllQuestion'), [all], { startsOnCancel: true });
}

/** The row that names the layout in use, if the game has presets for the open tab's device. */
export function presetRows(menu: MenuContext): HTMLElement[] {
  const { say, column, state } = menu;
  const presets = menu.controls.getSnapshot().presets.filter((each) => each.column === column);
  if (presets.length === 0) return [];
  const current = isSameOn(column, state.map, state.defaults)
    ? say('defaultPreset')
    : presets.find(({ isInUse }) => isInUse)?.name;
  const choiceOf = (label: string, edit: ControlsEdit): Choice => ({
    label,
    edit,
    news: say('presetChosen', { name: label }),
  });
  const choices = [
    choiceOf(say('defaultPreset'), { type: 'reset', column }),
    ...presets.map(({ name }) => choiceOf(name, { type: 'preset', name, column })),
  ];
  const isCustom = current === undefined;
  const open = (): void =>
    choose(menu, say('choosePreset'), choices, {
      notes: isCustom ? [say('replacesCustom')] : [],
      startsOnCancel: isCustom,
    });
  const shown = current ?? say('customPreset');
  const ariaLabel = say('option', { name: say('preset'), option: shown });
  const opener = button(shown, open, { className: 'mp-wide mp-field', ariaLabel });
  return [row(say('preset'), [keyed('preset', opener, { verb: 'toChange' })])];
}
