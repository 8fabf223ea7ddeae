import type { PageParts } from '../page-parts.js';
import { patchClass, patchMethod, prototypeOf, watchMethod } from '../patch.js';

const CLASSES = {
  WebSocket: 'a WebSocket',
  WebTransport: 'WebTransport',
  EventSource: 'an EventSource',
  RTCPeerConnection: 'WebRTC',
  SharedWorker: 'a SharedWorker',
  BroadcastChannel: 'a BroadcastChannel',
};

const METHODS = [
  ['IDBFactory', 'open', 'IndexedDB'],
  ['CacheStorage', 'open', 'the Cache API'],
  ['CacheStorage', 'match', 'the Cache API'],
  ['StorageManager', 'getDirectory', 'the file system'],
  ...['get', 'getAll', 'set', 'delete'].map((key) => ['CookieStore', key, 'cookieStore']),
  ['MediaDevices', 'getUserMedia', 'a camera or a microphone'],
  ['Geolocation', 'getCurrentPosition', 'geolocation'],
  ['Geolocation', 'watchPosition', 'geolocation'],
  ['Clipboard', 'read', 'the clipboard'],
  ['Clipboard', 'readText', 'the clipboard'],
  ['Navigator', 'requestMIDIAccess', 'MIDI'],
  ['XRSystem', 'requestSession', 'WebXR'],
  ['GPUCanvasContext', 'configure', 'WebGPU'],
  ['HTMLCanvasElement', 'transferControlToOffscreen', 'an OffscreenCanvas'],
  ['Scheduler', 'postTask', 'scheduler.postTask'],
  ['Scheduler', 'yield', 'scheduler.yield'],
  ['DataTransfer', 'getData', 'pasted or dropped data'],
  ...['Byte', 'Float'].flatMap((kind) =>
    ['Frequency', 'TimeDomain'].map((domain) => [
      'AnalyserNode',
      `get${kind}${domain}Data`,
      'an AnalyserNode',
    ]),
  ),
];

/** Through these a replay would change saves or reach a server, and nothing holds it back. */
export const hasSideEffects = (what: string): boolean =>
  /IndexedDB|Cache API|file system|cookieStore|Socket|WebTransport|WebRTC|BroadcastChannel|SharedWorker/.test(
    what,
  );

const SENSORS = ['devicemotion', 'deviceorientation'];

/** Vite's own connection, which is not the game's. */
export const isViteSocket = ([, protocol]: unknown[]): boolean =>
  /^vite-(hmr|ping)$/.test(String(protocol));

/** Names whatever the page uses that a tape does not hold, so that no verdict passes in doubt. */
export function watchUncovered({ page }: PageParts): void {
  const { natives } = page;
  for (const [name, what] of Object.entries(CLASSES))
    patchClass(name, (args, real) => {
      if (!isViteSocket(args)) page.uses(what);
      return real(args);
    });
  for (const [name, key, what] of METHODS)
    watchMethod(prototypeOf(name), key, (_, [first]) => {
      // Writing to a `TapeLibrary` is harmless, and it reports being read.
      if (typeof first !== 'string' || !/(^|:)marblepad-(page-)?tapes$/.test(first))
        page.uses(what);
    });

  const onInput = (event: Event): void => {
    const [target] = event.composedPath();
    if (target instanceof HTMLInputElement && target.type === 'file') page.uses('a chosen file');
    else if (target instanceof HTMLElement && target.isContentEditable)
      page.uses('a contenteditable element');
  };
  natives.listen(window, 'input', onInput, true);
  natives.listen(window, 'drop', () => page.uses('drag and drop'), true);

  // Listening turns a sensor on, so the recorder does so only after the page. A desktop sends one empty event.
  const onSensor = (event: Event): void => {
    const { beta, accelerationIncludingGravity } = event as Partial<
      DeviceOrientationEvent & DeviceMotionEvent
    >;
    if (typeof (beta ?? accelerationIncludingGravity?.x) === 'number') page.uses('a motion sensor');
  };
  patchMethod(window, 'addEventListener', (_, args, real) => {
    if (SENSORS.includes(args[0] as string))
      natives.listen(window, args[0] as string, onSensor, true);
    return real.apply(window, args);
  });
}
