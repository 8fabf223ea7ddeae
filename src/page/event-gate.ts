import { describeEvent } from './event-fields.js';
import type { PageEvent } from './page-events.js';
import type { PageRun } from './page-run.js';
import { patchMethod, patchSetter, watchMethod } from './patch.js';
import { Targets } from './targets.js';

/** Marks an event that a test sends as a device would, so that it is taped. */
export const FROM_DEVICE = /* @__PURE__ */ Symbol.for('marblepad.fromDevice');

const TYPING = /^(key|composition|beforeinput$|input$|change$|select$)/;
/** A hang can follow these, so they are stored at once. */
const PRESSES = /^(key|click$|dblclick$|input$|change$|submit$)|(down|up)$|^touch(start|end)$/;
/** Listening to these must not make the browser wait before it scrolls. */
const PASSIVE = /wheel|^touch/;
/** Cancelling these would undo what a replayed event has rightly done. */
const UNCANCELLED = /^(beforetoggle|reset|cancel)$|wheel|^touch/;

/** Reloading and the developer tools stay usable while a tape plays. */
const isBrowserShortcut = (event: Event): boolean =>
  event instanceof KeyboardEvent && (event.ctrlKey || event.metaKey || /^F\d/.test(event.key));

/**
 * Sees the browser's events before the page does. Live, it tapes them and lets them pass untouched.
 * In a replay or a pause it stops them. What the page sends to itself always passes, and is not taped.
 */
export class EventGate {
  readonly targets = new Targets(() => !!this.page.replay);
  /** Takes an event for a tool's own elements, and says whether it was one. Those are not taped. */
  divert: ((event: Event) => boolean) | undefined = undefined;
  /** Gets each entry of a DOM event, and whether it was stopped by a pause. */
  onEntry: ((entry: PageEvent[], isMissed: boolean) => void) | undefined = undefined;
  /** Each is called with an event just before the page gets it, live or replayed. */
  readonly preparers: ((event: Event, entry: readonly PageEvent[]) => void)[] = [];
  /** Set during `silently`. */
  isSilent = false;
  private ownDepth = 0;
  private readonly passed = new WeakSet<Event>();
  /** The keys that went down in a secret field. They may come up outside it. */
  private readonly secretKeys = new Set<string>();

  /** The animation events that each target is listened to for. */
  private readonly heard = new WeakMap<object, Set<unknown>>();

  constructor(private readonly page: PageRun) {
    watchMethod(EventTarget.prototype, 'addEventListener', (target, [type]) => {
      if (/animation|transition/i.test(String(type)))
        this.heard.set(target ?? window, (this.heard.get(target ?? window) ?? new Set()).add(type));
    });
  }

  /** Whether the target or an ancestor listens for `oldType` and not `type`, and so gets the event under that name. */
  hearsOnly(target: EventTarget, oldType: string, type: string): boolean {
    const types = this.heard.get(target);
    // Chromium registers the attribute `ontransitionend` under the old name.
    if (type === 'transitionend' && (target as Element).hasAttribute?.('ontransitionend'))
      return true;
    if (types?.has(oldType)) return !types.has(type);
    const parent = target === document ? window : (target as Node).parentNode;
    return !!parent && this.hearsOnly(parent, oldType, type);
  }

  guard(target: EventTarget, type: string): void {
    this.page.natives.listen(target, type, this.onEvent, {
      capture: true,
      passive: PASSIVE.test(type),
    });
  }

  /** Guards each object of a class from when the page first listens to it. */
  guardClass(prototype: object | undefined, kind: string, types: readonly string[]): void {
    const guard = (object: EventTarget, type: string): void => {
      this.targets.number(kind, object);
      this.guard(object, type);
    };
    watchMethod<EventTarget>(prototype, 'addEventListener', (self, [type]) => {
      if (types.includes(type as string)) guard(self, type as string);
    });
    for (const type of types)
      patchSetter<EventTarget>(prototype, `on${type}`, (self, listener, real) => {
        if (listener) guard(self, type);
        real(listener);
      });
  }

  /** The events that these methods cause happen again by themselves in a replay. */
  markAsOwn(prototype: object | undefined, ...keys: string[]): void {
    for (const key of keys)
      patchMethod(prototype, key, (self, args, real) => {
        if (this.isSilent) return real.apply(self, args);
        this.ownDepth++;
        try {
          return real.apply(self, args);
        } finally {
          this.ownDepth--;
        }
      });
  }

  /** Changes the page for a replayed event. The events that this causes are stopped, since the tape has them. */
  silently(work: () => void): void {
    const { isLive } = this.page;
    this.isSilent = true;
    this.page.isLive = false;
    try {
      this.page.values.unseen(work);
    } finally {
      this.isSilent = false;
      this.page.isLive = isLive;
    }
  }

  /** Starts the entry of an event that is about to reach the page. */
  admit(event: Event, entry: PageEvent[], time: number): void {
    const { page } = this;
    this.passed.add(event);
    page.begin(entry, time);
    this.onEntry?.(entry, false);
    if (page.isLive && PRESSES.test(event.type)) page.tape.flush();
    for (const prepare of this.preparers) prepare(event, entry);
  }

  private readonly onEvent = (event: Event): void => {
    const { page } = this;
    if (this.passed.has(event) || (this.ownDepth > 0 && !(FROM_DEVICE in event))) return;
    if (this.divert?.(event)) return;
    const [target] = event.composedPath();
    const isSecret = this.isSecret(event, target);
    const describe = (): PageEvent[] =>
      page.values.unseen(() => describeEvent(event, target, this.targets.nameOf(target)));
    if (page.isLive) {
      if (!isSecret) return this.admit(event, describe(), Math.floor(page.time.onTape()));
      return page.uses(
        page.secrets.has(target) || event.type === 'keyup'
          ? 'a password field'
          : 'a closed shadow root',
      );
    }
    event.stopImmediatePropagation();
    if (!UNCANCELLED.test(event.type) && !isBrowserShortcut(event)) event.preventDefault();
    if (!page.replay && !isSecret && !this.isSilent) this.onEntry?.(describe(), true);
  };

  private isSecret(event: Event, target: EventTarget): boolean {
    if (!TYPING.test(event.type)) return false;
    const { code } = event as KeyboardEvent;
    const isHidden = this.page.secrets.mayHide(target);
    if (event.type === 'keyup') return this.secretKeys.delete(code) || isHidden;
    if (event.type === 'keydown' && isHidden) this.secretKeys.add(code);
    return isHidden;
  }
}
