import {
  actionEvent,
  type ActionEvent,
  type CancelReason,
  type Phase,
  type Reading,
} from '../events/events.js';
import type { Frame } from './action-state.js';

export interface ActionLevel extends Reading {
  readonly isPressed: boolean;
}

/** Where each action stands. Those at rest may be absent. */
export type Levels = Map<string, ActionLevel>;

const AT_REST: ActionLevel = { isPressed: false, value: 0 };

export function levelsOf({ active }: Frame, later: readonly ActionEvent[] = []): Levels {
  const levels: Levels = new Map();
  for (const { action, pressed: isPressed, value, vector } of active) {
    levels.set(action, { isPressed, value, ...((vector.x !== value || vector.y) && vector) });
  }
  for (const { action, phase, value, x, y, delta } of later) {
    const isPressed = phase === 'change' ? !!levels.get(action)?.isPressed : phase !== 'release';
    if (!delta) levels.set(action, { isPressed, value, x, y });
  }
  return levels;
}

/** The phase of the event that leads from one level to the other, unless they are the same. */
export function phaseBetween(old: ActionLevel, level: ActionLevel): Phase | undefined {
  const { isPressed, value, x = value, y = 0 } = level;
  if (isPressed !== old.isPressed) return isPressed ? 'press' : 'release';
  const moves = value !== old.value || x !== (old.x ?? old.value) || y !== (old.y ?? 0);
  return moves ? 'change' : undefined;
}

/** The events that lead from one set of levels to the other. An ending is cancelled with `reason`. */
export function eventsBetween(from: Levels, to: Levels, reason: CancelReason): ActionEvent[] {
  return [...new Set([...from.keys(), ...to.keys()])].flatMap((action) => {
    const [old, level] = [from, to].map((levels) => levels.get(action) ?? AT_REST);
    const { value } = level;
    const phase = phaseBetween(old, level);
    // A position never ends, so it stays where it was.
    if (!phase || (phase === 'change' && level === AT_REST && !old.value)) return [];
    const hasEnded = phase === 'release' || (!value && !!old.value);
    const rest = level === AT_REST && old.x !== undefined && { x: 0, y: 0 };
    return actionEvent(action, phase, {
      ...level,
      ...rest,
      ...(hasEnded && { cancelled: reason }),
    });
  });
}
