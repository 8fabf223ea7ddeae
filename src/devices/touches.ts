import { distinctUntilChanged, map, Observable, of, type Subscription } from 'rxjs';
import type { InputMap } from '../core/bindings/input-map.js';
import { planarInput, type RawInput, type Vector } from '../core/events/events.js';
import { ClaimSet } from '../core/layers/claim-set.js';
import { checkNotNamed } from '../core/support/check.js';
import { isIgnored, windowOf } from './dom.js';
import { releaseOrCancel, trackFingers } from './fingers.js';
import { controlUnder } from './page-pointer.js';
import { positionOf, type PointerOptions } from './pointer-position.js';
import { stopPanning } from './touch-action.js';

let subscriptions = 0;

/** Returns whether `subscribe` subscribed to a `touches` source. */
export function subscribesToTouches(subscribe: () => void): boolean {
  const before = subscriptions;
  subscribe();
  return subscriptions > before;
}

/**
 * Each finger as a button and a position: `Touch0` and `Touch0Position`, `Touch1` and so on. A
 * finger takes the lowest free number. The target, or else the page, stops scrolling under it.
 * The page's own controls keep their touches.
 */
export function touches(options: PointerOptions = {}): Observable<RawInput> {
  checkNotNamed('touches', options, 'element', 'target');
  return new Observable<RawInput>((subscriber) => {
    subscriptions++;
    return touchesWhile(of(true), options).subscribe(subscriber);
  });
}

/** `touches`, only while the map binds a finger. */
export const boundTouches = (
  used$: Observable<InputMap>,
  options: PointerOptions,
): Observable<RawInput> => touchesWhile(used$.pipe(map(bindsFinger)), options);

function bindsFinger(used: InputMap): boolean {
  const { names, chords, modifiers } = new ClaimSet([used]);
  return [...names, ...chords.keys(), ...modifiers].some((name) => /^(Touch\d|touch$)/.test(name));
}

/** A finger that is down when `isWanted$` turns false is still followed until it lifts. */
function touchesWhile(
  isWanted$: Observable<boolean>,
  options: PointerOptions,
): Observable<RawInput> {
  return new Observable<RawInput>((subscriber) => {
    const view = windowOf(options.target);
    const target = options.target ?? view;
    const usedSlots = new Set<number>();
    let panningBlock: Subscription | undefined;
    subscriber.add(
      isWanted$.pipe(distinctUntilChanged()).subscribe((isWanted) => {
        panningBlock?.unsubscribe();
        panningBlock = isWanted ? stopPanning(target) : undefined;
        subscriber.add(panningBlock);
      }),
    );
    trackFingers(subscriber, target, (downEvent) => {
      if (!panningBlock || downEvent.pointerType !== 'touch') return undefined;
      if (isIgnored(downEvent, options.ignore) || controlUnder(downEvent, target)) return undefined;
      let slot = 0;
      while (usedSlots.has(slot)) slot++;
      usedSlots.add(slot);
      const control = `Touch${slot}` as const;
      let last: Vector | undefined;
      return {
        move(event): void {
          const isFirst = !last;
          const position = positionOf(event, view, options);
          if (!position || (position.x === last?.x && position.y === last.y)) return;
          last = position;
          subscriber.next(planarInput('touch', `${control}Position`, position.x, position.y));
          if (isFirst) subscriber.next({ device: 'touch', control, value: 1 });
        },
        lift(isCancelled): void {
          usedSlots.delete(slot);
          if (last)
            subscriber.next(releaseOrCancel({ device: 'touch', control, value: 0 }, isCancelled));
        },
      };
    });
  });
}
