import { controlsMenu } from 'marblepad/ui';
import { controller } from '../input/controller.js';
import { presets } from '../input/maps.js';
import { NAMES } from '../input/prompts.js';
import { element } from '../page.js';
import { showMenu } from './menu.js';

export function showControls(back: () => void): void {
  const holder = element('div', {});
  showMenu({ title: 'Controls', back, className: 'controls' }, holder).add(
    controlsMenu(holder, controller, {
      actions: ['move', 'dash', 'brake'],
      names: NAMES,
      options: { move: ['deadzone', 'invertY'], brake: ['toggle'] },
      required: ['move'],
      presets,
      onClose: back,
    }),
  );
}
