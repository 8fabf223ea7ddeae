// Usage: npm run bench [-- SECTION... --play FILE --match FILE]
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { behaviours } from './sections/behaviours.js';
import { bindings, chromium, peers } from './sections/peers.js';
import { online } from './sections/online.js';
import { replays } from './sections/replays.js';
import { players } from './sections/players.js';
import { scale } from './sections/scale.js';
import { sizes } from './sections/sizes.js';
import { tapes } from './sections/tapes.js';

const SECTIONS = {
  peers,
  chromium,
  bindings,
  players,
  tapes,
  replays,
  online,
  scale,
  sizes,
  behaviours,
};

const { values, positionals } = parseArgs({
  options: { play: { type: 'string' }, match: { type: 'string' } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) {
  console.error(
    `There is no section "${unknown}". The sections are: ${Object.keys(SECTIONS).join(', ')}.`,
  );
  process.exit(2);
}
const pathOf = (given) => given && resolve(process.env.INIT_CWD ?? '.', given);
const files = { play: pathOf(values.play), match: pathOf(values.match) };

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(SECTIONS)) {
  await SECTIONS[name](files);
}
