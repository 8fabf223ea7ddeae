import type { Vector } from '../events/events.js';
import type { SdlEvent } from './sdl-events.js';

/** The events of @kmamal/sdl that carry input. `which` tells pads apart, and `sdlEvents` adds it. */
export type NodeSdlEvent =
  | { readonly type: 'keyDown' | 'keyUp'; readonly scancode: number }
  | { readonly type: 'mouseButtonDown' | 'mouseButtonUp'; readonly button: number }
  | { readonly type: 'mouseMove'; readonly x: number; readonly y: number }
  | { readonly type: 'mouseWheel'; readonly dx: number; readonly dy: number }
  | { readonly type: 'buttonDown' | 'buttonUp'; readonly button: string; readonly which?: number }
  | {
      readonly type: 'axisMotion';
      readonly axis: string;
      readonly value: number;
      readonly which?: number;
    }
  | {
      readonly type: 'deviceAdd' | 'deviceRemove';
      readonly device: { readonly id: number; readonly name?: string | null };
    }
  | { readonly type: 'blur' | 'close' };

/** In the order of SDL's own numbers. */
// prettier-ignore
const BUTTONS = [
  'a', 'b', 'x', 'y', 'back', 'guide', 'start', 'leftStick', 'rightStick', 'leftShoulder', 'rightShoulder',
  'dpadUp', 'dpadDown', 'dpadLeft', 'dpadRight', 'misc1', 'paddle1', 'paddle2', 'paddle3', 'paddle4',
];
const AXES = [
  'leftStickX',
  'leftStickY',
  'rightStickX',
  'rightStickY',
  'leftTrigger',
  'rightTrigger',
];

/** Gives those events SDL's own names and units, and passes any others on. */
export class NodeSdlReader {
  private pointer: Vector | undefined;
  /** The pad that an event without `which` is taken to be from. */
  private latest = 0;

  read(event: SdlEvent | NodeSdlEvent): SdlEvent {
    switch (event?.type) {
      case 'keyDown':
      case 'keyUp':
        return { ...event, type: event.type === 'keyUp' ? 'SDL_KEYUP' : 'SDL_KEYDOWN' };
      case 'mouseButtonDown':
      case 'mouseButtonUp':
        return {
          ...event,
          type: event.type === 'mouseButtonUp' ? 'SDL_MOUSEBUTTONUP' : 'SDL_MOUSEBUTTONDOWN',
        };
      case 'mouseMove': {
        const [{ x, y }, from] = [event, this.pointer ?? event];
        if (Number.isFinite(x + y)) this.pointer = event;
        return { type: 'SDL_MOUSEMOTION', x, y, xrel: x - from.x, yrel: y - from.y };
      }
      case 'mouseWheel':
        return { type: 'SDL_MOUSEWHEEL', x: event.dx, y: event.dy };
      case 'buttonDown':
      case 'buttonUp': {
        const type =
          event.type === 'buttonUp' ? 'SDL_CONTROLLERBUTTONUP' : 'SDL_CONTROLLERBUTTONDOWN';
        return { type, which: event.which ?? this.latest, button: BUTTONS.indexOf(event.button) };
      }
      case 'axisMotion': {
        const value = event.value * (event.value < 0 ? 32768 : 32767);
        return {
          type: 'SDL_CONTROLLERAXISMOTION',
          which: event.which ?? this.latest,
          axis: AXES.indexOf(event.axis),
          value,
        };
      }
      case 'deviceAdd':
        return {
          type: 'SDL_CONTROLLERDEVICEADDED',
          which: (this.latest = event.device?.id),
          name: event.device?.name ?? undefined,
        };
      case 'deviceRemove':
        return { type: 'SDL_CONTROLLERDEVICEREMOVED', which: event.device?.id };
      case 'blur':
        return { type: 'SDL_WINDOWEVENT_FOCUS_LOST' };
      case 'close':
        return { type: 'SDL_QUIT' };
      default:
        return event;
    }
  }
}
