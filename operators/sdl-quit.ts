import { filter, map, pipe, type OperatorFunction } from 'rxjs';
import type { SdlEvent } from '../src/core/hardware/sdl-events.js';

/**
 * Emits each time the player asks an SDL window to quit. `pageQuit` is the same for a page.
 *
 * ```text
 * source    -d-u-q-    q: SDL_QUIT
 * sdlQuit   -----x-
 * ```
 */
export function sdlQuit(): OperatorFunction<SdlEvent, void> {
  return pipe(
    filter((event) => event?.type === 'SDL_QUIT'),
    map(() => undefined),
  );
}
