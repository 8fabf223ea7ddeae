// The choices of icons, of the confirm button and of the prompts' device.

import { PREFERENCES, type Preferences } from '../../controls/preferences.js';
import type { ControlColumn } from '../../core/rebinding/binding-kind.js';
import { element } from '../element.js';
import type { MenuContext } from './menu-context.js';
import { keyed, row } from './widgets.js';

/** The choice `''` is automatic. */
function listRow(
  { say, controls }: MenuContext,
  name: keyof Preferences,
  choices: readonly (readonly [value: string, label: string])[],
  chosen: string,
): HTMLElement {
  const options = choices.map(([value, label]) =>
    element('option', { value, selected: value === chosen }, label),
  );
  const set = (value: string): void => controls.setPreferences({ [name]: value || undefined });
  const list = element('select', { className: 'mp-wide', ariaLabel: say(name) }, ...options);
  list.onchange = (): void => set(list.value);
  const isSet = !!controls.getSnapshot().preferences[name];
  const commands = { verb: 'toAdjust', ...(isSet && { reset: () => set('') }) } as const;
  return row(say(name), [keyed(name, list, commands)], 'label');
}

export function padPreferenceRows(menu: MenuContext): HTMLElement[] {
  const { say, labelOf } = menu;
  const { pad, preferences } = menu.controls.getSnapshot();
  const families = PREFERENCES.icons.map((family) => [family!, say(family!)] as const);
  const buttons = PREFERENCES.confirm.map((control) => [control!, labelOf(control!)] as const);
  return [
    listRow(menu, 'confirm', buttons, pad.confirm),
    listRow(menu, 'icons', [['', say('automatic')], ...families], preferences.icons ?? ''),
  ];
}

/** With one kind of device there is nothing to pin. */
export function promptRows(menu: MenuContext, columns: readonly ControlColumn[]): HTMLElement[] {
  const { say } = menu;
  const { prompts = '' } = menu.controls.getSnapshot().preferences;
  const kinds = columns.map((column) => [column, say(column)] as const);
  return columns.length > 1
    ? [listRow(menu, 'prompts', [['', say('automatic')], ...kinds], prompts)]
    : [];
}
