// The questions between a click on a slot and its new binding.

import { isSameOn } from '../../controls/presets.js';
import type { Binding } from '../../core/bindings/bindings.js';
import type { Device } from '../../core/controls/controls.js';
import { listOf } from '../../core/players/key-bindings.js';
import { bareOf, columnOf } from '../../core/rebinding/binding-kind.js';
import { type Slot, slotsOf } from '../../core/rebinding/slots.js';
import { ticks } from '../../time/ticks.js';
import { element } from '../element.js';
import { whoPressed } from '../who-pressed.js';
import { apply, type Choice, choose, clearSlot, resetAction } from './edit-dialogs.js';
import { refusalWords } from './edit-words.js';
import type { MenuContext } from './menu-context.js';
import { button, buttons, cancelButton, type Commands, hint, warning } from './widgets.js';

export function commandsOf(menu: MenuContext, slot: Slot): Commands {
  const { action, column, binding } = slot;
  const { map, defaults } = menu.state;
  const isDefault = isSameOn(column, { [action]: listOf(map, action) }, defaults);
  return {
    verb: 'toChange',
    ...(binding && { clear: () => clearSlot(menu, slot) }),
    ...(!isDefault && { reset: () => resetAction(menu, action) }),
  };
}

/** The legend's commands, for the mouse and for fingers. */
function slotButtons(menu: MenuContext, slot: Slot): HTMLElement {
  const { say, nameOf } = menu;
  const { clear, reset } = commandsOf(menu, slot);
  const cleared = { name: nameOf(slot), control: slot.binding ? menu.labelOf(slot.binding) : '' };
  const name = nameOf({ action: slot.action });
  const line = buttons(
    ...(clear ? [button(say('toClear'), clear, { ariaLabel: say('clear', cleared) })] : []),
    ...(reset ? [button(say('toReset'), reset, { ariaLabel: say('reset', { name }) })] : []),
    cancelButton(menu),
  );
  line.classList.add('mp-inline');
  return line;
}

/** Makes the edit, or asks what to do about its effects. If it is refused, it returns why. */
function settle(menu: MenuContext, slot: Slot, binding: Binding): string | undefined {
  const { say, nameOf } = menu;
  const values = { name: nameOf(slot), control: menu.labelOf(binding) };
  const edit = { type: 'rebind', slot, binding } as const;
  const { effects, refusal } = menu.controls.preview(edit);
  if (refusal) return refusalWords(menu, refusal, say('wrongKind', values));
  const news = say(slot.column === 'touch' ? 'boundTouch' : 'bound', values);
  const shared = effects.find((effect) => effect.kind === 'shared');
  const choiceOf = (word: 'swap' | 'replace'): Choice => ({
    label: say(word),
    edit: { ...edit, conflict: word },
    news,
  });
  if (shared) {
    const rivals = shared.rows.filter(({ action }) => action !== slot.action);
    choose(menu, say('inUse', { ...values, others: rivals.map(nameOf).join(say('and')) }), [
      ...(slot.binding ? [choiceOf('swap')] : []),
      choiceOf('replace'),
      { label: say('keepBoth'), edit, news },
    ]);
  } else if (effects.some(({ kind }) => kind !== 'taken'))
    choose(menu, say('bindQuestion', values), [{ label: say('useAnyway'), edit, news }]);
  else apply(menu, { edit, news });
  return undefined;
}

/** A menu covers the touch controls, so they are chosen from a list. */
function chooseTouch(menu: MenuContext, slot: Slot, refusal?: string): void {
  const known = slotsOf(menu.state.defaults).flatMap(({ binding, column, want }) =>
    binding && column === 'touch' && want === slot.want ? [bareOf(binding)] : [],
  );
  const choices = [...new Set(known)].map((binding) =>
    button(menu.labelOf(binding), () => {
      const why = settle(menu, slot, binding);
      if (why) chooseTouch(menu, slot, why);
    }),
  );
  menu.ask(menu.say('chooseTouch', { name: menu.nameOf(slot) }), [
    ...(refusal ? [warning(refusal)] : []),
    buttons(...choices),
    slotButtons(menu, slot),
  ]);
}

/** A pad's "Right button" could be taken for the mouse's, so it says whose it is. */
function cancelHint({ say, labelOf, controls }: MenuContext, cancel: readonly Binding[]): Node[] {
  const hasPad = controls.getSnapshot().pads.length > 0;
  const labels = cancel.flatMap((binding) => {
    const control = labelOf(binding);
    if (columnOf(binding) !== 'pad') return control;
    return hasPad ? say('onPad', { control }) : [];
  });
  return labels.length > 0 ? [hint(say('cancelHint', { controls: labels.join(say('or')) }))] : [];
}

/** A control that is refused does not end the question, since it may have been another player's press. */
function captureFor(menu: MenuContext, slot: Slot, asker: Device, refusal?: string): void {
  const { say, host, settings, controls } = menu;
  const isForKeys = slot.column === 'keyboard';
  const { back } = controls.getSnapshot().pad;
  const { timeout = 8000, cancel = ['Escape', isForKeys ? back : 'PadStart'] } = settings;
  const request = isForKeys
    ? 'pressKey'
    : ({ button: 'pressButton', axis: 'moveAxis', stick: 'moveStick' } as const)[slot.want!];
  const [countdown, line] = [element('p', { role: 'timer' }), slotButtons(menu, slot)];
  const question = menu.ask(
    say(request, { name: menu.nameOf(slot) }),
    [
      ...(refusal ? [warning(refusal)] : []),
      countdown,
      ...(asker === 'touch' ? [] : cancelHint(menu, cancel)),
      line,
    ],
    { navigates: false },
  );

  const showSeconds = (passed: number): void =>
    countdown.replaceChildren(say('countdown', { seconds: Math.ceil(timeout / 1000) - passed }));
  showSeconds(0);
  question.add(ticks(1, host.clock).subscribe(showSeconds));
  const ignore = (node: Element): boolean => node.parentNode === line;
  question.add(
    controls.capture(slot, { cancel, timeout, ignore, asker }).subscribe((capture) => {
      if (capture.outcome !== 'captured') return menu.announce(say('unchanged'));
      const why = settle(menu, slot, capture.binding);
      if (why) captureFor(menu, slot, asker, why);
    }),
  );
}

export function askForBinding(menu: MenuContext, slot: Slot): void {
  if (slot.column === 'touch') chooseTouch(menu, slot);
  else captureFor(menu, slot, whoPressed(menu.host).device);
}
