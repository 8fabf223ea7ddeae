import { noop, Observable } from 'rxjs';
import { check } from '../core/support/check.js';
import { isPad, type Device } from '../core/controls/controls.js';
import { connectedPads } from './gamepads.js';

/** Strengths are from 0 to 1, and clamped to that. */
export interface RumbleEffect {
  /** In ms. `Infinity` rumbles until unsubscribed. */
  readonly duration: number;
  /** The low, heavy motor. Default: 1. */
  readonly strong?: number;
  /** The high, light motor. Default: 1. */
  readonly weak?: number;
  /** The motors in the triggers, where pad and browser have them. Default: 0. */
  readonly leftTrigger?: number;
  readonly rightTrigger?: number;
}

/** Chromium refuses longer effects, so those are chained. */
const MAX_EFFECT_MS = 5000;

/** Each actuator's latest effect. The promise of a replaced effect settles only in a later task. */
const currentEffects = new WeakMap<GamepadHapticActuator, object | undefined>();

const clamp = (strength: number): number => Math.min(Math.max(strength, 0), 1) || 0;

/**
 * Rumbles a pad from subscription, and completes when the effect ends or another replaces it.
 * Unsubscribing stops it. For any other device, and where there is no rumble, it completes at once.
 */
export function rumble(device: Device, effect: RumbleEffect): Observable<never> {
  const { duration, strong = 1, weak = 1, leftTrigger = 0, rightTrigger = 0 } = effect;
  check(duration >= 0, 'rumble: duration', 'at least 0', duration);
  return new Observable<never>((subscriber) => {
    const pad = isPad(device) ? connectedPads(globalThis.navigator)[Number(device.slice(3))] : null;
    const actuator = pad?.vibrationActuator as
      (GamepadHapticActuator & { effects?: string[] }) | null;
    if (!actuator || duration === 0) return subscriber.complete();
    const usesTriggers =
      (leftTrigger || rightTrigger) && actuator.effects?.includes('trigger-rumble');
    const replaced = currentEffects.get(actuator);
    const isPlaying = (): boolean => currentEffects.get(actuator) === subscriber;
    currentEffects.set(actuator, subscriber);

    const play = async (): Promise<void> => {
      for (let left = duration; left > 0 && isPlaying(); left -= MAX_EFFECT_MS) {
        const result = await actuator.playEffect(usesTriggers ? 'trigger-rumble' : 'dual-rumble', {
          duration: Math.min(left, MAX_EFFECT_MS),
          strongMagnitude: clamp(strong),
          weakMagnitude: clamp(weak),
          ...(usesTriggers && {
            leftTrigger: clamp(leftTrigger),
            rightTrigger: clamp(rightTrigger),
          }),
        });
        if (result !== 'complete') return;
      }
    };
    /** A refused effect replaces nothing, so the earlier effect owns the actuator again. */
    const finish = (owner?: object): void => {
      if (isPlaying()) currentEffects.set(actuator, owner);
      subscriber.complete();
    };
    const reset = async (): Promise<unknown> => actuator.reset();

    play().then(
      () => finish(),
      () => finish(replaced),
    );
    return (): void => {
      if (!isPlaying()) return;
      currentEffects.delete(actuator);
      reset().catch(noop);
    };
  });
}
