import { Observable } from 'rxjs';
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
const LONGEST_EFFECT = 5000;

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
    if (!actuator) return subscriber.complete();
    const usesTriggers =
      (leftTrigger || rightTrigger) && actuator.effects?.includes('trigger-rumble');
    let isPlaying = true;

    const play = async (): Promise<void> => {
      for (let left = duration; left > 0 && isPlaying; left -= LONGEST_EFFECT) {
        const result = await actuator.playEffect(usesTriggers ? 'trigger-rumble' : 'dual-rumble', {
          duration: Math.min(left, LONGEST_EFFECT),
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
    const finish = (): void => {
      isPlaying = false;
      subscriber.complete();
    };
    const reset = async (): Promise<unknown> => actuator.reset();

    play().then(finish, finish);
    return (): void => {
      // Once it has ended, a reset would only stop the effect that replaced it.
      if (isPlaying) reset().catch(finish);
      isPlaying = false;
    };
  });
}
