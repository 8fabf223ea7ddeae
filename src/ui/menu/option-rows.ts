import type { Observable, Subscription } from 'rxjs';
import { inColumn } from '../../controls/presets.js';
import {
  type ActionOptions,
  asShaped,
  type OptionsByAction,
} from '../../core/bindings/action-options.js';
import type { AnalogBinding, Binding, StickBinding } from '../../core/bindings/bindings.js';
import { STICK_DEADZONE } from '../../core/bindings/shaping.js';
import {
  canDrift,
  isMotion,
  isPlanar,
  isPosition,
  sourcesOf,
} from '../../core/controls/control-kind.js';
import type { RawInput } from '../../core/events/events.js';
import { listOf } from '../../core/players/key-bindings.js';
import { wantOfAction } from '../../core/rebinding/slots.js';
import { element } from '../element.js';
import type { MenuContext } from './menu-context.js';
import { StickView } from './stick-view.js';
import { keyed, row } from './widgets.js';

type Option = keyof ActionOptions;
type Shaped = StickBinding | AnalogBinding;

const SLIDERS = {
  sensitivity: { min: '0.1', max: '4', step: '0.05' },
  deadzone: { min: '0', max: '0.6', step: '0.01' },
};

const shapedIn = (bindings: readonly Binding[]): Shaped[] =>
  bindings
    .flatMap((binding) => asShaped(binding) ?? [])
    .filter(({ control }) => !isPosition(control));

/** Whether the option changes what any of these bindings does. */
function actsOn(option: Option, bindings: readonly Binding[]): boolean {
  if (option === 'toggle') return bindings.length > 0;
  return shapedIn(bindings).some(({ control }) => option !== 'deadzone' || !isMotion(control));
}

/** Sensitivity is offered only where the game's defaults are those of aiming, since on movement it would be a way to cheat. */
function usualOptions(
  bindings: readonly Binding[],
  defaults: readonly Binding[],
  canToggle: boolean,
): Option[] {
  if (wantOfAction(bindings) === 'button') return canToggle ? ['toggle'] : [];
  const shaped = shapedIn(bindings);
  const aims = shapedIn(defaults).some(
    ({ control, scale }) => isMotion(control) || !!scale || /^PadRight[SXY]/.test(control),
  );
  const isFlat = shaped.some(({ control }) => isPlanar(control));
  return [
    ...(aims ? (['sensitivity'] as const) : []),
    'deadzone',
    'invertX',
    ...(isFlat ? (['invertY'] as const) : []),
  ];
}

/** The slider sets one dead zone for all the bindings, so it starts at the largest: none then drifts. */
function deadZoneIn(bindings: readonly Binding[]): number {
  const zones = shapedIn(bindings)
    .filter(({ control }) => !isMotion(control))
    .map((shaped) => {
      const hasDefault = shaped.type === 'stick' || (canDrift(shaped.control) && !shaped.rest);
      return shaped.deadzone ?? (hasDefault ? STICK_DEADZONE : 0);
    });
  return Math.max(0, ...zones);
}

/** The sliders and switches that act on the open tab's device. They are changed in place, or a drag would lose its slider. */
export class OptionRows {
  readonly nodes: HTMLElement[];
  private readonly updates: ((options: OptionsByAction) => void)[] = [];

  /** The live views follow `pad$` until `lifetime` ends. */
  constructor(
    private readonly menu: MenuContext,
    actions: readonly string[],
    private readonly pad$: Observable<RawInput>,
    private readonly lifetime: Subscription,
  ) {
    const chosen = menu.settings.options;
    const { canToggle, map, defaults, options: saved } = menu.state;
    this.nodes = actions.flatMap((action) => {
      // One that is set stays on offer, or the player could not undo it.
      const set = Object.entries(saved?.[action] ?? {}).flatMap(([name, value]) =>
        value ? (name as Option) : [],
      );
      const usual = usualOptions(map[action], listOf(defaults, action), canToggle(action));
      const options = chosen ? (chosen[action] ?? []) : [...new Set([...usual, ...set])];
      const own = inColumn(map[action], menu.column);
      return options
        .filter((option) => actsOn(option, own))
        .map((option) => this.rowOf(action, option, options.includes('invertY')));
    });
  }

  show(options: OptionsByAction): void {
    for (const update of this.updates) update(options);
  }

  private rowOf(action: string, option: Option, hasInvertY: boolean): HTMLElement {
    const { say, controls, nameOf } = this.menu;
    const title = say(option === 'invertX' && !hasInvertY ? 'invert' : option);
    const name = say('option', { name: nameOf({ action }), option: title });
    const set = (value: number | boolean | undefined): void =>
      controls.setOptions(action, { [option]: value });
    // Only a slider needs to settle, and that waits on frames, which a tab may not be getting.
    const setNow = (value: boolean | undefined): void => {
      set(value);
      controls.flush();
    };
    const isSlider = option === 'sensitivity' || option === 'deadzone';
    const input = keyed(`${action} ${option}`, element('input', { ariaLabel: name }), {
      verb: isSlider ? 'toAdjust' : 'toChange',
      ...(isSlider && { reset: () => setNow(undefined) }),
    });
    if (!isSlider) {
      input.type = 'checkbox';
      input.onchange = (): void => setNow(input.checked);
      this.updates.push((options) => (input.checked = !!options[action]?.[option]));
      return row(name, [element('span', { className: 'mp-wide mp-field' }, input)], 'label');
    }
    const bindings = this.menu.state.map[action];
    const reading = element('span', { className: 'mp-value', ariaHidden: 'true' });
    const view =
      option === 'deadzone' && this.menu.column === 'pad' ? this.liveView(bindings) : undefined;
    Object.assign(input, { type: 'range', ...SLIDERS[option] });
    input.oninput = (): void => set(input.valueAsNumber);
    this.updates.push((options) => {
      const value = options[action]?.[option] ?? (option === 'deadzone' ? deadZoneIn(bindings) : 1);
      const [min, max] = [input.min, input.max].map(Number);
      input.valueAsNumber = value;
      input.style.setProperty('--_filled', `${(100 * (value - min)) / (max - min)}%`);
      reading.textContent = input.ariaValueText = `${Math.round(value * 100)}%`;
      view?.setDeadZone(value);
    });
    const parts = [input, reading, ...(view ? [view.node] : [])];
    return row(name, [element('span', { className: 'mp-wide mp-field' }, ...parts)], 'label');
  }

  private liveView(bindings: readonly Binding[]): StickView {
    const view = new StickView();
    const sources = shapedIn(inColumn(bindings, 'pad')).flatMap(({ control }) =>
      sourcesOf(control),
    );
    this.lifetime.add(
      this.pad$.subscribe((event) => sources.includes(event.control) && view.show(event)),
    );
    return view;
  }
}
