import { defaultDeviceOf, isMotion, isStick } from '../../src/core/controls/control-kind.js';
import { isPad, type Control, type Device } from '../../src/core/controls/controls.js';
import type { ActionEvent, ActionValue, Phase, RawInput } from '../../src/core/events/events.js';
import type { Fields } from '../../src/core/events/lane-name.js';
import type { Meaning } from './symbols.js';

/** What a diagram's lanes are: controls, action values before `threshold`, or action events. */
export interface DiagramEvents {
  raw: RawInput;
  values: ActionValue;
  actions: ActionEvent;
}

export type DiagramKind = keyof DiagramEvents;

export const eventKindOf = (event: Fields): DiagramKind =>
  event.control !== undefined ? 'raw' : event.phase ? 'actions' : 'values';

export function splitLaneName(name: string): { device: Device; control: Control } {
  if (isPad(name)) return { device: name as Device, control: 'PadConnected' };
  const dot = name.indexOf('.');
  const control = name.slice(dot + 1) as Control;
  return { device: dot < 0 ? defaultDeviceOf(control) : (name.slice(0, dot) as Device), control };
}

/** Where a symbol gives only a value, a lane of actions presses and releases as `threshold()` would. */
function phaseOf(value: number, wasPressed: boolean): Phase {
  const isPressed = Math.abs(value) >= (wasPressed ? 0.375 : 0.5);
  return isPressed === wasPressed ? 'change' : isPressed ? 'press' : 'release';
}

/** The event that a symbol stands for on a lane. */
export function eventOf(
  kind: DiagramKind,
  lane: string,
  meaning: Meaning,
  wasPressed: boolean,
): Fields {
  const [, player, action] = /^(\d+):(.+)$/s.exec(lane) ?? [];
  const isPlayers = player && meaning.fields.action === undefined;
  const ofAction = isPlayers ? { action, player: Number(player) } : { action: lane };
  const identity = kind === 'raw' ? splitLaneName(lane) : ofAction;
  if (meaning.form === 'whole') return { ...identity, ...meaning.fields };
  const { phase, value = phase === 'release' ? 0 : 1, ...rest } = meaning.fields;
  if (kind === 'actions') {
    const implied = rest.delta ? 'change' : phaseOf(value, wasPressed);
    return { ...identity, phase: phase ?? implied, value, ...rest };
  }
  const control = 'control' in identity ? identity.control : '';
  const plane = isStick(control) && !value ? { x: 0, y: 0 } : {};
  return { ...identity, value, ...plane, ...rest, ...(isMotion(control) && { delta: true }) };
}

export const isPressedAfter = ({ phase }: Fields, wasPressed: boolean): boolean =>
  phase === 'press' || (wasPressed && phase !== 'release');
