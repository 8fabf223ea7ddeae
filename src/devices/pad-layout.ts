import { check, checkCount } from '../core/support/check.js';
import type { StickAxis } from '../core/controls/controls.js';
import { PAD_BUTTONS, type PadButton } from '../core/controls/pad-buttons.js';
import type { PadSample } from '../core/hardware/pad-levels.js';
import { padModelOf } from '../core/hardware/pad-model.js';

/** Where a standard control is on the pad, by the browser's indexes. */
export type PadSource =
  | { readonly button: number }
  /** As a button, the axis gives its positive side, or its negative one if inverted. */
  | { readonly axis: number; readonly invert?: boolean }
  /** An axis that rests at −1 and is 1 when fully pulled. */
  | { readonly trigger: number };

export interface PadLayoutSpec {
  /** USB ids, such as `0x054c`. Without a product, every pad of the vendor matches. */
  readonly vendor: number;
  readonly product?: number;
  /** On a standard pad, controls that are not listed stay where they are. */
  readonly controls: { readonly [C in PadButton | StickAxis]?: PadSource };
  /** The axis on which a d-pad reports its eight directions, usually 9. */
  readonly hat?: number;
}

/** Made by {@link padLayout}, for the `layouts` option of `gamepads`. */
export interface PadLayout {
  /** @internal */
  matches(id: string): boolean;
  /** @internal */
  translator(isStandard: boolean): (pad: PadSample) => PadSample;
}

type Read = (pad: PadSample) => number;

const STICK_AXES = ['PadLeftX', 'PadLeftY', 'PadRightX', 'PadRightY'] as const;

/** The steps of a hat, clockwise from up, at which each direction is held. */
const HAT_STEPS: Partial<Record<PadButton, number[]>> = {
  PadUp: [7, 0, 1],
  PadRight: [1, 2, 3],
  PadDown: [3, 4, 5],
  PadLeft: [5, 6, 7],
};

function reader(source: PadSource | undefined): Read {
  if (!source) return () => 0;
  if ('button' in source) return ({ buttons }) => buttons[source.button]?.value ?? 0;
  if ('axis' in source) return ({ axes }) => (axes[source.axis] ?? 0) * (source.invert ? -1 : 1);
  // Browsers report 0, which is half pulled, until the trigger first moves.
  let hasMoved = false;
  return ({ axes }) => {
    const value = axes[source.trigger] ?? 0;
    hasMoved ||= Math.abs(value) > 0;
    return hasMoved ? (value + 1) / 2 : 0;
  };
}

function hatReader(axis: number, steps: number[]): Read {
  return ({ axes }) => {
    const value = axes[axis];
    // A hat rests out of range, or at exactly 0 before it first moves.
    return value && steps.includes(Math.round((value + 1) * 3.5)) ? 1 : 0;
  };
}

/** Gives the standard control names to a pad that has no standard layout, or a wrong one. */
export function padLayout({ vendor, product, controls, hat }: PadLayoutSpec): PadLayout {
  checkCount('padLayout: vendor', vendor, 0);
  for (const [name, index] of Object.entries({ product, hat })) {
    if (index !== undefined) checkCount(`padLayout: ${name}`, index, 0);
  }
  const names: readonly string[] = [...PAD_BUTTONS, ...STICK_AXES];
  for (const [name, source] of Object.entries(controls)) {
    check(names.includes(name), 'padLayout: each control', 'a standard button or stick axis', name);
    const index =
      'button' in source ? source.button : 'axis' in source ? source.axis : source.trigger;
    checkCount(`padLayout: the index of ${name}`, index, 0);
  }
  return {
    matches(id): boolean {
      const model = padModelOf(id);
      return model.vendor === vendor && (product === undefined || model.product === product);
    },
    translator(isStandard): (pad: PadSample) => PadSample {
      const readButtons = PAD_BUTTONS.map((name, button) => {
        const steps = HAT_STEPS[name];
        if (steps && hat !== undefined) return hatReader(hat, steps);
        return reader(controls[name] ?? (isStandard ? { button } : undefined));
      });
      const readAxes = STICK_AXES.map((name, axis) =>
        reader(controls[name] ?? (isStandard ? { axis } : undefined)),
      );
      const sample = { buttons: readButtons.map(() => ({ value: 0 })), axes: [0, 0, 0, 0] };
      return (pad) => {
        for (let index = 0; index < readButtons.length; index++) {
          sample.buttons[index].value = Math.max(readButtons[index](pad), 0);
        }
        for (let index = 0; index < 4; index++) sample.axes[index] = readAxes[index](pad);
        return sample;
      };
    },
  };
}
