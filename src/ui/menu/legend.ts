// The menu's own buttons on each kind of device, and the line that shows them.

import type { InputStatus } from '../../controls/input-host.js';
import { padStyleOf, preferencesOf } from '../../controls/preferences.js';
import { columnOfDevice } from '../../controls/prompts.js';
import type { Control, Device } from '../../core/controls/controls.js';
import { promptOf } from '../../core/controls/prompt.js';
import { element } from '../element.js';
import { promptElement } from '../icons.js';
import type { MenuContext } from './menu-context.js';
import type { Commands } from './widgets.js';

export type MenuCommand =
  'clear' | 'reset' | 'previousTab' | 'nextTab' | 'previousPlayer' | 'nextPlayer';

/** The keyboard's, and then a pad's. */
const BUTTONS: Record<MenuCommand, readonly [Control, Control, ...Control[]]> = {
  clear: ['Delete', 'PadWest', 'Backspace'],
  reset: ['KeyR', 'PadNorth'],
  previousTab: ['KeyQ', 'PadLeftBumper'],
  nextTab: ['KeyE', 'PadRightBumper'],
  previousPlayer: ['KeyZ', 'PadLeftTrigger'],
  nextPlayer: ['KeyC', 'PadRightTrigger'],
};

export const COMMAND_CONTROLS: readonly Control[] = Object.values(BUTTONS).flat();

export const commandOf = (control: Control): MenuCommand | undefined =>
  (Object.keys(BUTTONS) as MenuCommand[]).find((command) => BUTTONS[command].includes(control));

/** The icons of the menu's buttons on the device that is working it, or on the pinned one. Touch has none. */
export class MenuIcons {
  private readonly column: string;
  private readonly pad: string | undefined;

  constructor(
    private readonly menu: MenuContext,
    private readonly status: InputStatus,
    device: Device,
  ) {
    const { prompts = 'touch' } = preferencesOf(status, undefined);
    this.column = prompts === 'touch' ? columnOfDevice(device) : prompts;
    this.pad =
      status.pads.find((pad) => pad.device === device)?.id ?? menu.controls.getSnapshot().pad.id;
  }

  of(...commands: MenuCommand[]): Node[] {
    return commands.flatMap((command) => this.icons([BUTTONS[command][0]], [BUTTONS[command][1]]));
  }

  legend({ verb, clear, reset }: Commands, goesBack: boolean): Node[] {
    const { confirm, back } = padStyleOf(this.status, this.pad);
    const entries = [
      verb === 'toAdjust'
        ? ([verb, this.icons(['ArrowLeft', 'ArrowRight'], ['PadLeft', 'PadRight'])] as const)
        : ([verb ?? 'toSelect', this.icons(['Enter'], [confirm])] as const),
      ['toClear', clear ? this.of('clear') : []] as const,
      ['toReset', reset ? this.of('reset') : []] as const,
      ['toGoBack', goesBack ? this.icons(['Escape'], [back]) : []] as const,
    ];
    return entries.flatMap(([word, icons]) =>
      icons.length > 0 ? element('span', {}, ...icons, this.menu.say(word)) : [],
    );
  }

  private icons(keys: readonly Control[], buttons: readonly Control[]): Node[] {
    const { menu, pad, column } = this;
    if (column !== 'pad') return column === 'keyboard' ? keys.map(menu.iconsOf) : [];
    const { family } = padStyleOf(this.status, pad);
    return buttons.map((control) => promptElement(promptOf(control, { pad, family }), menu.words));
  }
}
