import type { OperatorFunction } from 'rxjs';
import type { RawInput } from '../src/core/events/events.js';
import { type NodeSdlEvent, NodeSdlReader } from '../src/core/hardware/node-sdl.js';
import type { SdlEvent } from '../src/core/hardware/sdl-events.js';
import { SdlTranslator } from '../src/core/hardware/sdl-translator.js';
import { staged } from '../src/streams/stage.js';

/**
 * Turns SDL's keyboard, mouse and controller events into the raw input that the browser sources
 * give. It takes them with the names of C or of @kmamal/sdl.
 * An unknown scancode is `Unidentified`, and a malformed event is ignored.
 *
 * ```text
 * source    -d-d-d-u-d--f-    d: SDL_KEYDOWN, u: SDL_KEYUP, f: focus lost
 * fromSdl   -p-----r-p--B-    B: cancelled
 * ```
 */
export function fromSdl(): OperatorFunction<SdlEvent | NodeSdlEvent, RawInput> {
  return (source) =>
    staged((stage) => {
      const translator = new SdlTranslator(stage.out);
      const reader = new NodeSdlReader();
      stage.listen(source, (event) => translator.translate(reader.read(event)));
    });
}
