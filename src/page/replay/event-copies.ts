import { FIELD_GROUPS, FLAGS, pick, TOUCH_FIELDS, TOUCH_LISTS } from '../event-fields.js';
import type { Fields, PageEvent } from '../page-events.js';
import type { PageParts } from '../page-parts.js';
import { focusedElement, nodeAt } from '../targets.js';
import type { Causes } from './causes.js';

/** Old games listen for these names, which a copy of the new one does not reach. */
const OLD_TYPES = /* @__PURE__ */ new Map([
  ['animationstart', 'webkitAnimationStart'],
  ['animationiteration', 'webkitAnimationIteration'],
  ['animationend', 'webkitAnimationEnd'],
  ['transitionend', 'webkitTransitionEnd'],
]);
const FIELD_NAMES = /* @__PURE__ */ FIELD_GROUPS.flat();

type EventClass = new (type: string, init: object) => Event;

function classNamed(name: unknown): EventClass {
  const found = Reflect.get(globalThis, String(name)) as EventClass | undefined;
  // These two cannot be made from plain fields, so a copy is a plain event that has them.
  const isUsable =
    found?.prototype instanceof Event && !/^(Touch|Gamepad)Event$/.test(String(name));
  return isUsable ? found : Event;
}

function touchListsOf(entry: readonly PageEvent[], target: EventTarget): object {
  const listOf = (name: string): object => {
    const touches = entry
      .filter(({ list }) => list === name)
      .map((touch) => ({
        ...pick(touch, TOUCH_FIELDS),
        target: nodeAt(String(touch.touched)) ?? target,
      }));
    return Object.assign(touches, { item: (index: number) => touches[index] ?? null });
  };
  return Object.fromEntries(TOUCH_LISTS.map((name) => [name, listOf(name)]));
}

function copyOf(entry: readonly PageEvent[], fields: Fields, target: EventTarget): Event {
  const [{ type, kind, flags, device, control }] = entry;
  const related = fields.related === undefined ? null : nodeAt(String(fields.related));
  const init = {
    ...pick(fields, FIELD_NAMES),
    ...Object.fromEntries(FLAGS.map((flag, bit) => [flag, !!((Number(flags) >> bit) & 1)])),
    ...(device === 'keyboard' && { code: control === 'Unidentified' ? '' : control }),
    ...(related instanceof HTMLElement && {
      [type === 'submit' ? 'submitter' : 'relatedTarget']: related,
    }),
    ...(String(type).startsWith('touch') && touchListsOf(entry, target)),
  };
  const copy = new (classNamed(kind))(String(type), { ...init, view: window });
  // A constructor rounds some fields, works others out from the layout, and ignores old ones.
  for (const [name, value] of Object.entries(init))
    if (Reflect.get(copy, name) !== value) Object.defineProperty(copy, name, { value });
  return copy;
}

function restoreField(
  target: EventTarget,
  { typed, checked, selected, selectionStart, selectionEnd }: Fields,
): void {
  // Through the prototype, since React ignores an `input` event for a value that it saw being set.
  const set = (key: string, value: unknown): unknown =>
    Reflect.set(Object.getPrototypeOf(target) as object, key, value, target);
  if (checked !== undefined) set('checked', checked);
  if (typed !== undefined && (target as HTMLInputElement).type !== 'file') set('value', typed);
  if (selectionStart !== undefined && (target as HTMLInputElement).selectionStart != null)
    (target as HTMLInputElement).setSelectionRange(Number(selectionStart), Number(selectionEnd));
  if (selected === undefined || !(target instanceof HTMLSelectElement)) return;
  const indexes = String(selected).split(',');
  for (const option of target.options) option.selected = indexes.includes(String(option.index));
}

function moveFocus(to: EventTarget | undefined): void {
  if (to === focusedElement()) return;
  focusedElement()?.blur();
  (to as HTMLElement | undefined)?.focus?.({ preventScroll: true });
}

/** Does what the browser did before it sent the event. */
function actBefore(type: string, target: EventTarget, fields: Fields): void {
  const { scrollLeft, scrollTop, open, returnValue, newState, focused } = fields;
  if (focused !== undefined) moveFocus(nodeAt(String(focused)));
  if (scrollTop !== undefined) {
    const scrolled = target instanceof Element ? target : document.scrollingElement;
    scrolled?.scrollTo({ left: Number(scrollLeft), top: Number(scrollTop), behavior: 'instant' });
  }
  if (!(target instanceof HTMLElement)) return;
  restoreField(target, fields);
  if (returnValue !== undefined) (target as HTMLDialogElement).returnValue = String(returnValue);
  if (target instanceof HTMLDetailsElement && open !== undefined) target.open = !!open;
  else if (target instanceof HTMLDialogElement && open === false) target.close();
  else if (type === 'beforetoggle' && target.popover) target.togglePopover(newState === 'open');
}

/** Does what the browser did after an event that the page let pass. A copy of a click does that by itself. */
function actAfter(event: Event, target: EventTarget): void {
  if (event.type === 'cancel' && target instanceof HTMLDialogElement) target.close();
  if (event.type !== 'submit' || !(target instanceof HTMLFormElement)) return;
  const submitter = (event as SubmitEvent).submitter as HTMLButtonElement | null;
  if ((submitter?.formMethod || target.method) === 'dialog')
    target.closest('dialog')?.close(submitter?.value);
}

/** Where the browser would send it now, for changed markup. */
function likelyTarget({ key, clientX, clientY }: Fields): EventTarget | undefined {
  if (key !== undefined) return document.activeElement ?? undefined;
  return (
    (clientX !== undefined && document.elementFromPoint(Number(clientX), Number(clientY))) ||
    undefined
  );
}

/** Replays the entry of a DOM event, unless `causes` says that the page has not brought it about. */
export function sendCopy(
  { page, gate }: PageParts,
  entry: PageEvent[],
  time = 0,
  causes?: Causes,
): void {
  const fields = Object.assign({}, ...entry.filter(({ list }) => list === undefined)) as Fields;
  const type = String(fields.type);
  const found = gate.targets.find(fields);
  const isDropped = page.values.unseen(() => causes?.allows(fields, found) === false);
  if (isDropped) return page.begin([], time);
  const target = found ?? likelyTarget(fields);
  if (!target) return page.begin(entry, time);
  gate.silently(() => actBefore(type, target, fields));
  const copy = copyOf(entry, fields, target);
  gate.admit(copy, entry, time);
  if (page.natives.dispatch(target, copy)) gate.silently(() => actAfter(copy, target));
  const oldType = OLD_TYPES.get(type);
  if (oldType && gate.hearsOnly(target, oldType, type))
    page.natives.dispatch(target, copyOf([{ ...entry[0], type: oldType }], fields, target));
}
