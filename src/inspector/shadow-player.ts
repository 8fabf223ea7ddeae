import type { ThresholdOptions } from '../core/bindings/press-points.js';
import { isButton, isMotion, isPosition } from '../core/controls/control-kind.js';
import { cancelInput, type ActionEvent, type RawInput } from '../core/events/events.js';
import type { Levels } from '../core/frames/levels.js';
import type { ActionLayer } from '../core/layers/action-layer.js';
import { GAME } from '../core/layers/input-states.js';
import { explain, type Finding, type HostFacts } from './explain.js';
import type { PlayKind } from './history.js';
import { LatestPlay } from './latest-play.js';
import { ShadowStack, type LayerView } from './layer-views.js';

/** How the game reads its input. */
export interface Rules {
  readonly threshold: ThresholdOptions;
  readonly hasPlayers?: boolean;
}

const isSameControl = (a: RawInput, b: RawInput): boolean =>
  a.device === b.device && a.control === b.control;

/** The inspector's copy of one player: their layers, run on their input, and their latest play. */
export class ShadowPlayer {
  readonly play: LatestPlay;
  /** Highest first. */
  layers: readonly LayerView[] = [];
  private readonly stack: ShadowStack;
  /** Each layer's levels before the latest event, to tell what that changed. */
  private levels = new Map<ActionLayer, Levels>();
  /** The buttons that have been down since before the inspector opened. */
  private heldAtOpening: readonly RawInput[] = [];
  /** The layers in which the latest event moved an action. */
  private readonly moved = new Set<string>();

  constructor(span: number, { threshold, hasPlayers }: Rules, emit: (event: ActionEvent) => void) {
    this.play = new LatestPlay(span);
    this.stack = new ShadowStack(threshold, (event, layer) => {
      if (!event.cancelled) this.moved.add(layer);
      emit(event);
    });
    // With several players, the seating deals with a pad that is shown twice.
    this.stack.router.joinsPads = !hasPlayers;
  }

  setLayers(time: number, layers: readonly LayerView[]): void {
    this.stack.follow(layers);
    this.play.add({ time, layers });
    this.layers = layers.toSorted((a, b) => b.priority - a.priority);
  }

  /** `isOld`: the control was held before the inspector opened. */
  input(time: number, event: RawInput, isOld = false): void {
    const { stack } = this;
    this.levels = new Map([...stack.layers.values()].map((layer) => [layer, layer.levels()]));
    this.moved.clear();
    stack.input(event);
    const wasOld = this.heldAtOpening.some((held) => isSameControl(held, event));
    this.play.add({ time, event, play: isOld || wasOld ? undefined : this.playKindOf(event) });
    if (!event.value)
      this.heldAtOpening = this.heldAtOpening.filter((held) => !isSameControl(held, event));
    else if (isOld && isButton(event.control)) this.heldAtOpening = [...this.heldAtOpening, event];
  }

  holds(event: RawInput): boolean {
    return this.stack.held().some((held) => isSameControl(held, event));
  }

  /** Cancels the held controls that pass the test. */
  cancel(time: number, test: (held: RawInput) => boolean): void {
    for (const { last } of this.stack.router.held())
      if (!isPosition(last.control) && test(last)) this.input(time, cancelInput(last, 'layer'));
  }

  /** Explains the event that `input` has just had. */
  explain(event: RawInput, facts: HostFacts): Finding[] {
    const heldAtOpening = this.heldAtOpening.map(({ control }) => control);
    return explain(this.stack, event, { levels: this.levels, heldAtOpening }, facts);
  }

  private playKindOf({ control }: RawInput): PlayKind | undefined {
    const { layers, moved } = this;
    if (moved.size === 0) return undefined;
    if (isMotion(control) || isPosition(control)) return 'pointing';
    // A pipe's layers may have any names, and then the game is the lowest.
    const game = layers.find(({ name }) => name === GAME) ?? layers.findLast(({ map }) => map);
    return moved.has(game!.name) ? 'game' : 'other';
  }
}
