// What a game pays for each use of the built package, minified and gzipped.
import { build } from 'esbuild';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

const from = (entry, names) => `export ${names ? `{ ${names} }` : '*'} from '${entry}';`;
const CONTROLLER = from('marblepad', 'createController, inputMap');

/** In bytes, without RxJS. CI fails above the ceiling, and the benchmark reports the target. */
export const USES = [
  {
    name: 'The plain pipe',
    target: 8400,
    ceiling: 12_000,
    code: from('marblepad', 'keyboard, gamepads, inputMap, bind, threshold, actionState'),
  },
  { name: 'The controller', target: 21_000, ceiling: 42_100, code: CONTROLLER },
  {
    name: 'A pipe with the controls menu',
    code:
      from('marblepad', 'pipeHost, bind, threshold, actionState, ticks, GameClock, driveClock') +
      from('marblepad/ui', 'controlsMenu'),
  },
  { name: 'All of marblepad/net', target: 8000, ceiling: 15_850, code: from('marblepad/net') },
  { name: 'All of marblepad', code: from('marblepad') },
];

/** What a game with a controller may add. */
export const ADDITIONS = [
  ['marblepad', 'localPlayers'],
  ['marblepad', 'playerControls'],
  ['marblepad', 'bindingsStore'],
  ['marblepad', 'padSettings'],
  ['marblepad', 'touchStick, touchButton'],
  ['marblepad', 'longPress, multiTap, sequences, deriveAction'],
  ['marblepad', 'encodeTape'],
  ['marblepad', 'Replay, verifyReplay'],
  ['marblepad', 'TapeLibrary'],
  ['marblepad/ui', 'showPrompt'],
  ['marblepad/ui', 'navigateMenu'],
  ['marblepad/ui', 'controlsMenu'],
  ['marblepad/determinism', 'deterministic'],
  ['marblepad/net', 'frameCodec'],
  ['marblepad/net', 'frameCodec, rollback, dataChannelLink'],
  ['marblepad/inspector', 'inspectController'],
].map(([entry, names]) => ({ name: names, code: CONTROLLER + from(entry, names) }));

/** `marblepad` is the package in `folder`. */
export async function measureSize({ code }, external, folder = join(import.meta.dirname, '..')) {
  const { outputFiles, metafile } = await build({
    stdin: { contents: code, resolveDir: folder },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    metafile: true,
    logLevel: 'silent',
    external,
  });
  const { inputs } = Object.values(metafile.outputs)[0];
  const files = Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0);
  return { bytes: gzipSync(outputFiles[0].contents, { level: 9 }).length, files, inputs };
}
