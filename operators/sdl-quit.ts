import { filter, map, type OperatorFunction, pipe } from 'rxjs';
import type { NodeSdlEvent } from '../src/core/hardware/node-sdl.js';
import type { SdlEvent } from '../src/core/hardware/sdl-events.js';

/**
 * Emits each time the player asks an SDL window to quit. `pageQuit` is the same for a page.
 *
 * ```text
 * source    -d-u-q-    q: SDL_QUIT
 * sdlQuit   -----x-
 * ```
 */
export function sdlQuit(): OperatorFunction<SdlEvent | NodeSdlEvent, void> {
  return pipe(
    filter((event) => event?.type === 'SDL_QUIT' || event?.type === 'close'),
    map(() => undefined),
  );
}
