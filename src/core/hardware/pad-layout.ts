import type { StickAxis } from '../controls/controls.js';
import { PAD_BUTTONS, type PadButton } from '../controls/pad-buttons.js';
import { check, checkCount } from '../support/check.js';
import { HAT_BUTTONS, hatLevel } from './hat.js';
import type { PadSample } from './pad-levels.js';
import { padModelOf } from './pad-model.js';

/** Where a standard control is on the pad, by the browser's indexes. */
export type PadSource =
  | { readonly button: number }
  | {
      readonly axis: number;
      /** As a button, the axis gives its positive side, or its negative one if inverted. */
      readonly invert?: boolean;
      /** What it reads when let go (default: 0), and when fully pulled, right or down (default: 1). */
      readonly rest?: number;
      readonly full?: number;
    }
  /** An axis that rests at −1 and is 1 when fully pulled. */
  | { readonly trigger: number };

export interface PadLayoutSpec {
  /** USB ids, such as `0x054c`. Without a product, every pad of the vendor matches. */
  readonly vendor: number;
  readonly product?: number;
  /** For a pad whose `id` has no numbers: that whole id, which then decides alone. */
  readonly id?: string;
  /**
   * Corrects a pad that the browser calls standard but maps wrongly. Controls that are not listed,
   * or whose index it lacks, stay where they are. Default: false, which leaves such a pad alone.
   */
  readonly overridesBrowser?: boolean;
  readonly controls: { readonly [C in PadButton | StickAxis]?: PadSource };
  /** The axis on which a d-pad reports its eight directions, usually 9. */
  readonly hat?: number;
}

/** Made by {@link padLayout}, for the `layouts` option of `gamepads`. */
export interface PadLayout {
  /** @internal */
  matches(id: string, isStandard: boolean): boolean;
  /** @internal */
  translator(isStandard: boolean): (pad: PadSample) => PadSample;
}

/** Gives undefined where the pad has no such index. */
type Read = (pad: PadSample) => number | undefined;

export const STICK_AXES = ['PadLeftX', 'PadLeftY', 'PadRightX', 'PadRightY'] as const;

function reader(source: PadSource | undefined): Read {
  if (!source) return () => undefined;
  if ('button' in source) return ({ buttons }) => buttons[source.button]?.value;
  if ('trigger' in source) return reader({ axis: source.trigger, rest: -1 });
  const { axis, invert, rest = 0, full = rest === 1 ? -1 : 1 } = source;
  const towards = Math.sign(full - rest);
  // Browsers report 0, wherever the axis rests, until it first moves.
  let hasMoved = false;
  return ({ axes }) => {
    if (axis >= axes.length) return undefined;
    hasMoved ||= Math.abs(axes[axis]) > 0;
    const travel = hasMoved ? (axes[axis] - rest) * towards : 0;
    const reach = travel > 0 ? Math.abs(full - rest) : 1 + rest * towards;
    return (reach && travel / reach) * (invert ? -1 : 1);
  };
}

export function checkLayoutSpec({ vendor, product, controls, hat }: PadLayoutSpec): void {
  checkCount('padLayout: vendor', vendor, 0);
  for (const [name, index] of Object.entries({ product, hat })) {
    if (index !== undefined) checkCount(`padLayout: ${name}`, index, 0);
  }
  const names: readonly string[] = [...PAD_BUTTONS, ...STICK_AXES];
  for (const [name, source] of Object.entries(controls)) {
    check(names.includes(name), 'padLayout: each control', 'a standard button or stick axis', name);
    const isSource = typeof source === 'object' && !!source;
    check(isSource, `padLayout: ${name}`, 'an object, such as { button: 0 }', source);
    const index =
      'button' in source ? source.button : 'axis' in source ? source.axis : source.trigger;
    checkCount(`padLayout: the index of ${name}`, index, 0);
    const { rest = 0, full } = 'axis' in source ? source : {};
    const isTravel = Math.abs(rest) <= 1 && Math.abs(full ?? 1) <= 1 && rest !== full;
    check(isTravel, `padLayout: rest and full of ${name}`, 'different, from −1 to 1', [rest, full]);
  }
}

export function isLayoutFor(spec: PadLayoutSpec, id: string): boolean {
  if (spec.id !== undefined) return id === spec.id;
  const { vendor, product } = padModelOf(id);
  return vendor === spec.vendor && (spec.product === undefined || product === spec.product);
}

/**
 * Gives the standard control names to a pad that has no standard layout. A browser that knows the pad
 * has renumbered its buttons, so the layout does not apply there.
 */
export function padLayout(spec: PadLayoutSpec): PadLayout {
  const { controls, hat, overridesBrowser = false } = spec;
  checkLayoutSpec(spec);
  return {
    matches: (id, isStandard) => (overridesBrowser || !isStandard) && isLayoutFor(spec, id),
    translator(isStandard): (pad: PadSample) => PadSample {
      const readButtons = PAD_BUTTONS.map((name): Read => {
        const direction = (HAT_BUTTONS as readonly string[]).indexOf(name);
        if (direction < 0 || hat === undefined) return reader(controls[name]);
        return ({ axes }) => (hat < axes.length ? hatLevel(axes[hat], direction) : undefined);
      });
      const readAxes = STICK_AXES.map((name) => reader(controls[name]));
      const sample = { buttons: readButtons.map(() => ({ value: 0 })), axes: [0, 0, 0, 0] };
      return (pad) => {
        const fallback = isStandard ? pad : undefined;
        for (let index = 0; index < readButtons.length; index++) {
          sample.buttons[index].value = Math.max(
            readButtons[index](pad) ?? fallback?.buttons[index]?.value ?? 0,
            0,
          );
        }
        for (let index = 0; index < 4; index++)
          sample.axes[index] = readAxes[index](pad) ?? fallback?.axes[index] ?? 0;
        return sample;
      };
    },
  };
}
