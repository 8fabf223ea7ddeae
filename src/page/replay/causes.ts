import type { Fields } from '../page-events.js';
import type { PageParts } from '../page-parts.js';
import { prototypeOf, watchMethod } from '../patch.js';
import { isInReach } from './reach.js';

/** What the browser does straight after each event, unless the page prevents that event's default. */
const DEFAULT_ACTIONS = /* @__PURE__ */ new Map([
  ['keydown', /^(beforeinput|input|click|change|submit|cancel)$/],
  ['keypress', /^(beforeinput|input|click|change|submit)$/],
  ['keyup', /^click$/],
  ['beforeinput', /^input$/],
  ['mousedown', /^(blur|focus|change)$/],
  ['click', /^(click|input|submit)$/],
]);
const CONTROLS = 'a[href], button, input, label, select, summary, textarea';

const PLAYING = /^(play|playing|ended)$/;

/**
 * A tape holds events that the page itself brought about, by playing a sound or by letting a key
 * through. Changed code may no longer do so, and must not be given them all the same.
 */
export class Causes {
  /** Each is a taped input that the page would not get now, in words. */
  readonly lostInput = new Set<string>();
  /** The last copy, if no frame has run since. */
  private last: { event: Event; frame: number } | undefined = undefined;
  /** Whether the page has prevented the default of the latest touch, or of the latest `pointerdown`. */
  private isTouchPrevented = false;
  private isPointerPrevented = false;
  private isResized = false;
  private readonly played = new WeakSet<object>();
  /** By element, the animations and transitions that began on the tape but not here. */
  private readonly unstarted = new WeakMap<object, Set<unknown>>();

  constructor(private readonly parts: PageParts) {
    const note = (sound: object): unknown => this.played.add(sound);
    watchMethod(HTMLMediaElement.prototype, 'play', note);
    for (const name of ['AudioScheduledSourceNode', 'AudioBufferSourceNode'])
      watchMethod(prototypeOf(name), 'start', note);
    parts.gate.preparers.push((event) => (this.last = { event, frame: parts.page.frames }));
  }

  /** Looks at an event before it is replayed. False drops it. `target` is undefined if the page lacks it. */
  allows(fields: Fields, target: EventTarget | undefined): boolean {
    const type = String(fields.type);
    const isSilenced = this.isSilenced(type, fields);
    const loss =
      isSilenced && type === 'click' && (target as Element | undefined)?.closest(CONTROLS)
        ? 'the page prevents the default of the touch'
        : this.lossOf(type, fields, target);
    if (loss) this.lostInput.add(`${type} on ${fields.target} (${loss})`);
    if (isSilenced) return false;
    if (target instanceof Element && /^(animation|transition)/.test(type))
      return this.isAnimated(type, fields, target);
    if (!target || !PLAYING.test(type)) return true;
    return (
      this.played.has(target) ||
      (target instanceof HTMLMediaElement && (target.autoplay || target.controls))
    );
  }

  /** Whether it is one of the events for old pages that a prevented default holds back. A game may well not need those. */
  private isSilenced(type: string, { pointerType }: Fields): boolean {
    const { type: before, defaultPrevented = false } = this.last?.event ?? {};
    if (before === 'pointerdown')
      [this.isPointerPrevented, this.isTouchPrevented] = [defaultPrevented, false];
    if (before === 'touchstart' || before === 'touchend')
      this.isTouchPrevented ||= defaultPrevented;
    if (pointerType === 'mouse') this.isTouchPrevented = false;
    if (type === 'keypress') return before === 'keydown' && defaultPrevented;
    if (type === 'click') return pointerType === 'touch' && this.isTouchPrevented;
    return /^mouse(down|up)$/.test(type) && (this.isPointerPrevented || this.isTouchPrevented);
  }

  private lossOf(
    type: string,
    fields: Fields,
    target: EventTarget | undefined,
  ): string | undefined {
    const { last } = this;
    const prevented = last?.event.defaultPrevented ? last.event.type : '';
    this.isResized ||= type === 'resize';

    if (!target)
      return /^(click|dblclick|input|change|submit|(key|pointer)down|touchstart)$/.test(type)
        ? 'it is gone'
        : undefined;
    if (
      last?.frame === this.parts.page.frames &&
      DEFAULT_ACTIONS.get(prevented)?.test(type) &&
      target !== window
    )
      return `the page prevents the default of ${prevented}`;
    if (!(target instanceof Element)) return undefined;
    if (/^(click|input)$/.test(type) && target.matches(':disabled')) return 'it is disabled';
    const { startup, startupHere } = this.parts.page;
    const isLaidOutAlike =
      !this.isResized &&
      startup.width === startupHere.width &&
      startup.height === startupHere.height;
    return type === 'pointerdown' && isLaidOutAlike && !isInReach(target, fields)
      ? 'it is hidden or covered'
      : undefined;
  }

  private isAnimated(
    type: string,
    { animationName, propertyName, pseudoElement }: Fields,
    target: Element,
  ): boolean {
    const name = animationName ?? propertyName;
    const unstarted = this.unstarted.get(target) ?? new Set();
    if (type === 'animationstart' || type === 'transitionrun') {
      const style = getComputedStyle(target, String(pseudoElement ?? ''));
      const hasBegun =
        animationName === undefined
          ? /[1-9]/.test(style.transitionDuration + style.transitionDelay)
          : style.animationName.includes(String(name));
      // The page may have changed the style again since, which leaves what is running as it is.
      if (hasBegun || target.getAnimations().length > 0) unstarted.delete(name);
      else this.unstarted.set(target, unstarted.add(name));
    }
    return !unstarted.has(name);
  }
}
