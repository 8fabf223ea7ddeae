import type { SlotConflict } from '../controls/controls-types.js';
import type { Binding } from '../core/bindings/bindings.js';
import { bareOf, columnOf } from '../core/rebinding/binding-kind.js';
import { rebindSlot } from '../core/rebinding/rebind-slot.js';
import type { RebindOptions } from '../core/rebinding/rebind.js';
import { type Slot, slotsOf } from '../core/rebinding/slots.js';
import { ticks } from '../time/ticks.js';
import { element } from './element.js';
import { button, buttons, hint, type MenuContext } from './menu-context.js';

// The questions between a click on a slot and its new binding.

function apply(
  menu: MenuContext,
  slot: Slot,
  binding: Binding,
  conflict?: RebindOptions['conflict'],
): void {
  const values = { name: menu.nameOf(slot), control: menu.labelOf(binding) };
  const isDone = menu.controls.rebind(slot, binding, { conflict })._tag === 'Right';
  menu.announce(
    menu.say(isDone ? 'bound' : 'wrongKind', values),
    isDone ? menu.controls.getSnapshot().saving : 'none',
  );
}

function keeperOf({ say, nameOf }: MenuContext, conflict: SlotConflict): string {
  if (conflict.kind === 'player')
    return conflict.player ? say('player', { number: conflict.player }) : say('anotherPlayer');
  return conflict.action === undefined ? say('theGame') : nameOf({ action: conflict.action });
}

function settle(menu: MenuContext, slot: Slot, binding: Binding): void {
  const { say, controls } = menu;
  const control = menu.labelOf(binding);
  const conflicts = controls.conflicts(slot, binding);
  const keeper = conflicts.find(({ kind }) => kind === 'reserved' || kind === 'player');
  if (keeper) return menu.announce(say('reserved', { control, others: keeperOf(menu, keeper) }));
  const rivals = conflicts.flatMap((conflict) =>
    conflict.kind === 'shared' && conflict.action !== slot.action ? [conflict.slot] : [],
  );
  if (rivals.length === 0) return apply(menu, slot, binding);

  const canSwap =
    rebindSlot(controls.getSnapshot().map, slot, binding, { conflict: 'swap' })._tag === 'Right';
  const choice = (
    word: 'swap' | 'replace' | 'keepBoth',
    conflict: RebindOptions['conflict'],
  ): Node => button(say(word), () => apply(menu, slot, binding, conflict));
  menu.ask(say('inUse', { control, others: rivals.map(menu.nameOf).join(say('and')) }), [
    ...(canSwap ? [] : [hint(say('cannotSwap'))]),
    buttons(
      ...(canSwap && slot.binding ? [choice('swap', 'swap')] : []),
      choice('replace', 'replace'),
      choice('keepBoth', 'allow'),
      cancelButton(menu),
    ),
  ]);
}

export const cancelButton = ({ say, announce }: MenuContext): HTMLElement =>
  button(say('cancel'), () => announce(say('unchanged')));

/** A menu covers the touch controls, so they are chosen from a list. */
function chooseTouch(menu: MenuContext, slot: Slot): void {
  const known = slotsOf(menu.state.defaults).flatMap(({ binding, column, want }) =>
    binding && column === 'touch' && want === slot.want ? [bareOf(binding)] : [],
  );
  const choices = [...new Set(known)].map((binding) =>
    button(menu.labelOf(binding), () => settle(menu, slot, binding)),
  );
  menu.ask(menu.say('chooseTouch', { name: menu.nameOf(slot) }), [
    buttons(...choices, cancelButton(menu)),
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

export function askForBinding(menu: MenuContext, slot: Slot): void {
  if (slot.column === 'touch') return chooseTouch(menu, slot);
  const { say, host, settings } = menu;
  const isForKeys = slot.column === 'keyboard';
  const { timeout = 8000, cancel = ['Escape', isForKeys ? 'PadEast' : 'PadStart'] } = settings;
  const request = isForKeys
    ? 'pressKey'
    : ({ button: 'pressButton', axis: 'moveAxis', stick: 'moveStick' } as const)[slot.want!];
  const [countdown, giveUp] = [element('p', { role: 'timer' }), cancelButton(menu)];
  const question = menu.ask(
    say(request, { name: menu.nameOf(slot) }),
    [countdown, ...cancelHint(menu, cancel), buttons(giveUp)],
    { navigates: false },
  );

  const showSeconds = (passed: number): void =>
    countdown.replaceChildren(say('countdown', { seconds: Math.ceil(timeout / 1000) - passed }));
  showSeconds(0);
  question.add(ticks(1, host.clock).subscribe(showSeconds));
  question.add(
    menu.controls
      .capture(slot, { cancel, timeout, ignore: (node) => node === giveUp })
      .subscribe((capture) =>
        capture.outcome === 'captured'
          ? settle(menu, slot, capture.binding)
          : menu.announce(say('unchanged')),
      ),
  );
}
