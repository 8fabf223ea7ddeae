import type { Binding } from '../src/core/bindings/bindings.js';
import type { InputMapLike } from '../src/core/bindings/input-map.js';
import { controlSpeller } from '../src/core/controls/control-names.js';
import type { Fields } from '../src/core/events/lane-name.js';
import type { PlayerOptions } from '../src/core/players/seats.js';
import type { ControllerPipeline } from '../src/engine/controller-pipeline.js';
import type { GroupFactory } from '../src/engine/player-group.js';
import { initialStates, setupOf, type PipelineSetup } from '../src/engine/setup.js';

const isBinding = (binding: unknown): boolean =>
  typeof binding === 'string' || typeof (binding as { type?: unknown } | null)?.type === 'string';

export const isMap = (map: unknown): map is InputMapLike =>
  typeof map === 'object' && !!map && Object.values(map).flat().every(isBinding);

export const bindingsOf = (map: InputMapLike): Binding[] => Object.values(map).flat();

export interface ControllerSetup extends PipelineSetup {
  readonly seating: (PlayerOptions & { readonly maxPlayers: number }) | undefined;
}

/** What a `controllerPipeline` was made from. Undefined for any other `input`. */
export function controllerSetupOf(input: unknown): ControllerSetup | undefined {
  const { madeFrom } = input as Partial<ControllerPipeline>;
  if (!madeFrom) return undefined;
  const [map, options] = madeFrom;
  const seating = (options.players as GroupFactory | undefined)?.options;
  return { ...setupOf(initialStates(map, options), options), seating };
}

/** Makes a function that gives a pipe's taped value if it is a map. A list of other words is not one. */
export function tapedMapReader(): (event: Fields) => InputMapLike | undefined {
  const speller = controlSpeller();
  return ({ id = 'null' }) => {
    const value: unknown = JSON.parse(id);
    const controls = isMap(value) && !Array.isArray(value) ? bindingsOf(value) : [];
    const hasControl = controls.some((binding) =>
      typeof binding === 'string'
        ? speller.spell(binding) === binding
        : /^(axis|vector|stick|analog|chord|halfAxis)$/.test(binding.type),
    );
    return hasControl ? (value as InputMapLike) : undefined;
  };
}
