import type { ActionEvent, RawInput } from '../events/events.js';
import { lastingPresses } from '../events/lasting-presses.js';
import { MergingTrack } from '../frames/merging-track.js';
import { table } from '../support/table.js';

type Output = Partial<ActionEvent & { player: number; interaction: string }>;

interface SharedAction {
  readonly track: MergingTrack<number>;
  /** The layers that have it away from rest. */
  readonly holders: Set<number>;
}

/**
 * Merges the actions that several layers of a `priorityMerge` emit under one name. A layer may
 * never emit a release, as after `ofPhase('press')`, and must not hold the action for ever. So until
 * its first release or toggle, its presses count only while it has a control down.
 */
export class LayerMerger {
  private readonly actions = table<SharedAction>();
  /** By layer, the controls that are down in it. Undefined once it is known to emit releases. */
  private readonly controls: (Set<string> | undefined)[];

  constructor(layerCount: number) {
    this.controls = Array.from({ length: layerCount }, () => new Set());
  }

  /** Call it once the layer has handled the event. */
  noteInput(layer: number, { device, control, value, delta }: RawInput): void {
    if (delta || control === 'PadConnected') return;
    this.controls[layer]?.[value ? 'add' : 'delete'](device + control);
  }

  /** Passes on what the layer's output does to its action, if anything. Other outputs pass unchanged. */
  merge(layer: number, output: unknown, emit: (output: unknown) => void): void {
    const { action, phase, value, player, delta, interaction } = (output ?? {}) as Output;
    if (typeof action !== 'string' || value === undefined || delta || interaction)
      return emit(output);
    const isAtRest = phase === 'release' || value === 0;
    if (isAtRest || lastingPresses.has(output as Output)) this.controls[layer] = undefined;
    const { track, holders } = this.actionOf(player ? `${player}:${action}` : action, layer);
    holders[isAtRest ? 'delete' : 'add'](layer);
    // A layer that ends at `bind` emits values with no phase.
    const event = (phase ? output : { ...(output as Output), phase: 'change' }) as ActionEvent;
    const merged = track.merge(event, layer);
    if (!merged) return;
    track.apply(merged);
    if (merged === event) return emit(output);
    const result = { ...merged, ...(player !== undefined && { player }) };
    if (!phase) delete (result as { phase?: string }).phase;
    emit(result);
  }

  private actionOf(name: string, layer: number): SharedAction {
    let known = this.actions[name];
    for (const holder of known?.holders ?? [])
      if (holder !== layer && this.controls[holder]?.size === 0) known = undefined;
    return (this.actions[name] = known ?? { track: new MergingTrack(name), holders: new Set() });
  }
}
