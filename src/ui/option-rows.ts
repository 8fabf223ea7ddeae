import {
  type ActionOptions,
  asShaped,
  type OptionsByAction,
} from '../core/bindings/action-options.js';
import type { Binding } from '../core/bindings/bindings.js';
import type { InputMap } from '../core/bindings/input-map.js';
import { STICK_DEADZONE } from '../core/bindings/shaping.js';
import { canDrift, isMotion, isPlanar, isPosition } from '../core/controls/control-kind.js';
import { wantOfAction } from '../core/rebinding/slots.js';
import { element } from './element.js';
import type { MenuContext } from './menu-context.js';

type Option = keyof ActionOptions;

const SLIDERS = {
  sensitivity: { min: '0.1', max: '4', step: '0.05' },
  deadzone: { min: '0', max: '0.6', step: '0.01' },
};

/** Sensitivity is offered for aiming alone, since on movement it would be a way to cheat. */
function usualOptions(bindings: readonly Binding[], canToggle: boolean): Option[] {
  if (wantOfAction(bindings) === 'button') return canToggle ? ['toggle'] : [];
  const shaped = bindings
    .flatMap((binding) => asShaped(binding) ?? [])
    .filter(({ control }) => !isPosition(control));
  const offers: Record<Option, boolean> = {
    sensitivity: shaped.some(
      ({ control, scale }) => isMotion(control) || !!scale || /^PadRight[SXY]/.test(control),
    ),
    deadzone: shaped.some(({ control }) => !isMotion(control)),
    invertX: shaped.length > 0,
    invertY: shaped.some(({ control }) => isPlanar(control)),
    toggle: false,
  };
  return (Object.keys(offers) as Option[]).filter((option) => offers[option]);
}

/** The slider sets one dead zone for all the bindings, so it starts at the largest: none then drifts. */
function deadZoneIn(bindings: readonly Binding[]): number {
  const zones = bindings
    .flatMap((binding) => asShaped(binding) ?? [])
    .filter(({ control }) => !isMotion(control))
    .map((shaped) => {
      const hasDefault = shaped.type === 'stick' || (canDrift(shaped.control) && !shaped.rest);
      return shaped.deadzone ?? (hasDefault ? STICK_DEADZONE : 0);
    });
  return Math.max(0, ...zones);
}

/** Sliders and switches. They are changed in place, or a drag would lose its slider. */
export class OptionRows {
  readonly nodes: HTMLElement[];
  private readonly updates: ((options: OptionsByAction) => void)[] = [];

  constructor(
    private readonly menu: MenuContext,
    map: InputMap,
    actions: readonly string[],
  ) {
    const chosen = menu.settings.options;
    const { canToggle } = menu.state;
    const rows = actions.flatMap((action) => {
      const options = chosen
        ? (chosen[action] ?? [])
        : usualOptions(map[action], canToggle(action));
      const fields = options.map((option) => this.field(action, option, map[action], options));
      const name = element('span', {}, menu.nameOf({ action }));
      return fields.length > 0
        ? element(
            'div',
            { className: 'mp-row mp-options' },
            name,
            element('div', { className: 'mp-cell' }, ...fields),
          )
        : [];
    });
    this.nodes = rows.length > 0 ? [element('h3', {}, menu.say('options')), ...rows] : [];
  }

  show(options: OptionsByAction): void {
    for (const update of this.updates) update(options);
  }

  private field(
    action: string,
    option: Option,
    bindings: readonly Binding[],
    beside: readonly Option[],
  ): HTMLElement {
    const { say, controls, nameOf } = this.menu;
    const title = say(option === 'invertX' && !beside.includes('invertY') ? 'invert' : option);
    const input = element('input', {
      ariaLabel: say('option', { name: nameOf({ action }), option: title }),
    });
    input.dataset.key = `${action} ${option}`;
    if (option !== 'sensitivity' && option !== 'deadzone') {
      input.type = 'checkbox';
      input.onchange = (): void => {
        controls.setOptions(action, { [option]: input.checked });
        // Only a slider needs to settle, and that waits on frames, which a tab may not be getting.
        controls.flush();
      };
      this.updates.push((options) => (input.checked = !!options[action]?.[option]));
      return element('label', {}, input, title);
    }
    const reading = element('span', { className: 'mp-value', ariaHidden: 'true' });
    Object.assign(input, { type: 'range', ...SLIDERS[option] });
    input.oninput = (): void => controls.setOptions(action, { [option]: input.valueAsNumber });
    this.updates.push((options) => {
      const value = options[action]?.[option] ?? (option === 'deadzone' ? deadZoneIn(bindings) : 1);
      input.valueAsNumber = value;
      reading.textContent = input.ariaValueText = `${Math.round(value * 100)}%`;
    });
    return element('label', {}, element('span', {}, title), input, reading);
  }
}
