/** The events of SDL 2 that carry input, with SDL's own type and field names. */
export type SdlEvent =
  | { readonly type: 'SDL_KEYDOWN' | 'SDL_KEYUP'; readonly scancode: number }
  | { readonly type: 'SDL_MOUSEBUTTONDOWN' | 'SDL_MOUSEBUTTONUP'; readonly button: number }
  | {
      readonly type: 'SDL_MOUSEMOTION';
      readonly x: number;
      readonly y: number;
      readonly xrel: number;
      readonly yrel: number;
    }
  /** In notches, with y growing away from the player. */
  | { readonly type: 'SDL_MOUSEWHEEL'; readonly x: number; readonly y: number }
  /** `which` is SDL's device index here, or the instance id that the other controller events have. */
  | { readonly type: 'SDL_CONTROLLERDEVICEADDED'; readonly which: number; readonly name?: string }
  | { readonly type: 'SDL_CONTROLLERDEVICEREMOVED'; readonly which: number }
  | {
      readonly type: 'SDL_CONTROLLERBUTTONDOWN' | 'SDL_CONTROLLERBUTTONUP';
      readonly which: number;
      readonly button: number;
    }
  | {
      readonly type: 'SDL_CONTROLLERAXISMOTION';
      readonly which: number;
      readonly axis: number;
      readonly value: number;
    }
  | { readonly type: 'SDL_WINDOWEVENT_FOCUS_LOST' | 'SDL_QUIT' };
