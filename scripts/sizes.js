// What a game pays for each use of the built package, minified and gzipped.
import { build } from 'esbuild';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

const from = (entry, names) => `export ${names ? `{ ${names} }` : '*'} from '${entry}';`;
const RUNNING_PIPE = 'bind, threshold, actionState, ticks, GameClock, driveClock';

export const CONTROLLER = {
  name: 'The controller',
  limit: 43_300,
  code: from('marblepad', 'createController, inputMap'),
};

/** CI fails above a `limit`, which is in bytes, without RxJS. */
export const USES = [
  {
    name: 'The plain pipe',
    limit: 15_300,
    code: from('marblepad', `keyboard, gamepads, inputMap, ${RUNNING_PIPE}`),
  },
  CONTROLLER,
  {
    name: 'A pipe with the controls menu',
    code: from('marblepad', `pipeHost, ${RUNNING_PIPE}`) + from('marblepad/ui', 'controlsMenu'),
  },
  { name: 'All of marblepad/net', limit: 33_100, code: from('marblepad/net') },
  { name: 'The page recorder', code: from('marblepad/page') },
  { name: 'All of marblepad', code: from('marblepad') },
];

/** What a game with a controller may add. A `limit` is on the bytes added. */
export const ADDITIONS = [
  ['marblepad', 'localPlayers'],
  ['marblepad', 'playerControls'],
  ['marblepad', 'bindingsStore', 13_500],
  ['marblepad', 'padSettings'],
  ['marblepad', 'touchStick, touchButton'],
  ['marblepad', 'longPress, multiTap, sequences, deriveAction'],
  ['marblepad', 'encodeTape'],
  ['marblepad', 'Replay, verifyReplay'],
  ['marblepad', 'TapeLibrary'],
  ['marblepad/ui', 'showPrompt', 4500],
  ['marblepad/ui', 'navigateMenu'],
  ['marblepad/ui', 'controlsMenu'],
  ['marblepad/determinism', 'deterministic'],
  ['marblepad/net', 'frameCodec'],
  ['marblepad/net', 'frameCodec, plainRollback, dataChannelLink', 15_500],
  ['marblepad/net', 'frameCodec, rollback, dataChannelLink'],
  ['marblepad/net', 'frameCodec, spectate, dataChannelLink'],
  ['marblepad/net', 'reliableChannel, dataChannelLink'],
  ['marblepad/inspector', 'inspectController'],
].map(([entry, names, limit]) => ({
  name: names,
  limit,
  code: CONTROLLER.code + from(entry, names),
}));

export const gzippedSize = (code) => gzipSync(code, { level: 9 }).length;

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
  return { bytes: gzippedSize(outputFiles[0].contents), files, inputs };
}
