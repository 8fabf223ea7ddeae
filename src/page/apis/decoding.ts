import type { PageParts } from '../page-parts.js';
import { patchGetter, patchMethod, prototypeOf, watchMethod, type Native } from '../patch.js';
import { runTask } from '../timer-queue.js';
import { ProgressEvents } from './progress-events.js';

/** Work that the browser does in the background, and that ends at another moment in every run. */
export function takeOverDecoding(parts: PageParts): void {
  const { loads } = parts;
  const promised = [
    [window, 'createImageBitmap'],
    [WebAssembly, 'compile instantiate'],
    [Blob.prototype, 'arrayBuffer bytes text'],
    [HTMLImageElement.prototype, 'decode'],
    [prototypeOf('FontFace'), 'load'],
    [prototypeOf('FontFaceSet') ?? document.fonts, 'load'],
    [prototypeOf('OffscreenCanvas'), 'convertToBlob'],
    [prototypeOf('OfflineAudioContext'), 'startRendering'],
    [prototypeOf('Worklet'), 'addModule'],
    [prototypeOf('SubtleCrypto'), 'digest'],
    [prototypeOf('GPU'), 'requestAdapter'],
    [prototypeOf('XRSystem'), 'isSessionSupported'],
    [prototypeOf('Permissions'), 'query'],
    [prototypeOf('Keyboard'), 'getLayoutMap'],
  ] as const;
  for (const [owner, keys] of promised)
    for (const key of keys.split(' '))
      patchMethod(owner, key, (self, args, real) =>
        loads.promise(key, real.apply(self, args) as Promise<unknown>),
      );
  patchGetter(document.fonts, 'ready', (_, real) =>
    loads.promise('fonts', real() as Promise<unknown>),
  );

  patchMethod(
    prototypeOf('BaseAudioContext'),
    'decodeAudioData',
    (context, [bytes, onDone, onError], real) => {
      const decoded = loads.promise(
        'decodeAudioData',
        real.call(context, bytes) as Promise<unknown>,
      );
      const call = (callback: unknown) => (result: unknown) =>
        runTask(() => (callback as Native | undefined)?.(result));
      if (onDone || onError) decoded.then(call(onDone), call(onError));
      return decoded;
    },
  );
  patchMethod(HTMLCanvasElement.prototype, 'toBlob', (canvas, [callback, ...rest], real) => {
    const load = loads.start('toBlob');
    real.call(
      canvas,
      (blob: unknown) => loads.finish(load, () => runTask(() => (callback as Native)(blob))),
      ...rest,
    );
  });

  const events = new ProgressEvents(parts, 'FileReader', { readyState: 1, result: null });
  for (const form of ['ArrayBuffer', 'BinaryString', 'DataURL', 'Text'])
    watchMethod<FileReader>(FileReader.prototype, `readAs${form}`, (reader) =>
      events.start(reader, 'FileReader'),
    );
}
