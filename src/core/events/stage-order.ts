// Plain JavaScript lets a pipe leave out a stage such as `bind`. These name the missing operator.

import type { ActionState } from '../frames/action-state.js';
import type { ActionEvent, ActionValue } from './events.js';

function refuse(place: string, wanted: string, event: unknown): never {
  const { action, control, interaction } = (event ?? {}) as Record<string, unknown>;
  const advice = interaction
    ? 'got an interaction. Make an action of it with deriveAction'
    : control
      ? `got raw input. Put ${wanted === 'values' ? 'bind' : 'bind and threshold'} before it`
      : action
        ? 'got values with no phase. Put threshold before it'
        : `got ${JSON.stringify(event)?.slice(0, 80)}`;
  throw new RangeError(`${place} takes action ${wanted}, but ${advice}.`);
}

export function checkActionValue(place: string, event: ActionValue): void {
  if (event?.action === undefined) refuse(place, 'values', event);
}

export function checkActionEvent(place: string, event: ActionEvent): void {
  if (event?.phase === undefined) refuse(place, 'events', event);
}

export function checkState(place: string, state: ActionState): void {
  if (!state?.events) throw new RangeError(`${place} takes states. Put actionState before it.`);
}

export function checkPlayerEvent(place: string, event: { readonly type: string }): void {
  if (!event?.type) throw new RangeError(`${place} needs seats. Put assignPlayers before it.`);
}
