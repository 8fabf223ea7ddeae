import type { Observable, Subscription } from 'rxjs';
import { type Binding, controlOf, partsOf } from '../../core/bindings/bindings.js';
import { stickAxisOf } from '../../core/controls/control-kind.js';
import type { Control } from '../../core/controls/controls.js';
import type { RawInput } from '../../core/events/events.js';
import type { Slot } from '../../core/rebinding/slots.js';
import { element, svgElement } from '../element.js';
import { shapesOf } from '../icon-art.js';
import { drawShape } from '../icons.js';
import type { MenuContext } from './menu-context.js';
import { PAD_SIZE, padArt, type Spot } from './pad-art.js';

/** The pad is in the middle, with a column of labels on each side. */
const [WIDTH, HEIGHT, LABELS] = [480, 220, 112];
const [LEFT, TOP] = [(WIDTH - PAD_SIZE.width) / 2, (HEIGHT - PAD_SIZE.height) / 2];
/** From one label to the next, where there is room. */
const LINE = 26;
/** How far a stick is drawn from its middle at full tilt. */
const TRAVEL = 6;

/** The actions on one control of the picture. */
interface Callout {
  readonly control: string;
  readonly spot: Spot;
  readonly binding: Binding;
  readonly names: Set<string>;
}

/** The picture has one spot for a stick, its axes and its click. */
const spotNameOf = (control: string): string =>
  stickAxisOf(control)?.stick ?? control.replace(/Click$/, 'Stick');

function calloutsOf(
  menu: MenuContext,
  slots: readonly Slot[],
  spots: Record<string, Spot>,
): Callout[] {
  const callouts = new Map<string, Callout>();
  for (const slot of slots) {
    const last = controlOf(partsOf(slot.binding!).at(-1)!);
    const stick = stickAxisOf(last)?.stick;
    const control = stick ?? last;
    if (!Object.hasOwn(spots, spotNameOf(control))) continue;
    const spot = spots[spotNameOf(control)];
    const callout = callouts.get(control) ?? {
      control,
      spot,
      binding: stick ?? slot.binding!,
      names: new Set(),
    };
    callouts.set(control, callout);
    callout.names.add(menu.nameOf(stick ? { action: slot.action } : slot));
  }
  return [...callouts.values()].sort((a, b) => a.spot.y - b.spot.y);
}

/** Each label as near to the height of its control as the others allow. */
function heightsOf(callouts: readonly Callout[]): number[] {
  const line = Math.min(LINE, HEIGHT / callouts.length);
  let above = -line / 2;
  return callouts.map(({ spot }, at) => {
    const lowest = HEIGHT - (callouts.length - at - 0.5) * line;
    return (above = Math.min(Math.max(spot.y + TOP, above + line), lowest));
  });
}

/** A face button has its letter or its sign, which is the icon without its ring. */
function markOf(menu: MenuContext, control: string, { x, y }: Spot): SVGElement[] {
  const { icon, label, family } = menu.controls.getSnapshot().promptOf(control as Control);
  if (family === 'generic' || !/^Pad(South|East|West|North)$/.test(control)) return [];
  const transform = `translate(${x} ${y}) scale(0.8) translate(-12 -12)`;
  return [svgElement('g', { class: 'mp-mark', transform }, drawShape(shapesOf(icon, label)![1]))];
}

/** The player's pad with the actions of `slots` on it. It lights up with `pad$` until `lifetime` ends. */
export function padPicture(
  menu: MenuContext,
  slots: readonly Slot[],
  pad$: Observable<RawInput>,
  lifetime: Subscription,
): HTMLElement {
  const { family } = menu.controls.getSnapshot().pad;
  const { body, spots } = padArt(family);
  const drawn = new Map(
    Object.entries(spots).map(([control, spot]) => {
      const parts = [svgElement('path', { d: spot.path }), ...markOf(menu, control, spot)];
      return [control, svgElement('g', { class: 'mp-spot', 'data-control': control }, ...parts)];
    }),
  );
  const all = calloutsOf(menu, slots, spots);
  const callouts = [false, true].flatMap((isRight) => {
    const side = all.filter(({ spot }) => spot.x > PAD_SIZE.width / 2 === isRight);
    const [edge, bend] = isRight ? [WIDTH - LABELS, -14] : [LABELS, 14];
    return heightsOf(side).map((height, at) => {
      const { control, spot, binding, names } = side[at];
      const name = element('span', {}, [...names].join(', '));
      const className = `mp-callout ${isRight ? 'mp-right' : 'mp-left'}`;
      const label = element('span', { className }, menu.iconsOf(binding), name);
      label.style.top = `${(100 * height) / HEIGHT}%`;
      const d = `M${edge} ${height}h${bend}L${spot.x + LEFT} ${spot.y + TOP}`;
      return { control, label, line: svgElement('path', { class: 'mp-leader', d }) };
    });
  });

  const onPad = (...parts: SVGElement[]): SVGElement =>
    svgElement('g', { transform: `translate(${LEFT} ${TOP})` }, ...parts);
  const wells = [spots.PadLeftStick, spots.PadRightStick].map(({ x, y }) =>
    svgElement('circle', { class: 'mp-well', cx: x, cy: y, r: 17 }),
  );
  const drawing = svgElement(
    'svg',
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, 'aria-hidden': 'true', 'data-family': family },
    onPad(svgElement('path', { class: 'mp-body', d: body }), ...wells),
    ...callouts.map(({ line }) => line),
    onPad(...drawn.values()),
  );

  const lit = new Set<string>();
  lifetime.add(
    pad$.subscribe(({ control, value, x, y = 0 }) => {
      lit[Math.abs(value) >= 0.3 ? 'add' : 'delete'](control);
      const spot = drawn.get(spotNameOf(control));
      spot?.classList.toggle(
        'mp-lit',
        [...lit].some((each) => spotNameOf(each) === spotNameOf(control)),
      );
      if (x !== undefined)
        spot?.setAttribute('transform', `translate(${x * TRAVEL} ${y * TRAVEL})`);
      for (const { label, line } of callouts.filter((callout) => callout.control === control))
        for (const node of [label, line]) node.classList.toggle('mp-lit', lit.has(control));
    }),
  );
  return element(
    'div',
    { className: 'mp-picture', role: 'img', ariaLabel: menu.say('picture') },
    element('div', { className: 'mp-drawing' }, drawing),
    ...callouts.map(({ label }) => label),
  );
}
