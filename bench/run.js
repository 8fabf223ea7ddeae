import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { hashOf } from './harness/earlier-build.js';
import { behaviours } from './sections/behaviours.js';
import { commit } from './sections/commit.js';
import { bindings, chromium, peers } from './sections/peers.js';
import { online } from './sections/online.js';
import { replays } from './sections/replays.js';
import { pages } from './sections/pages.js';
import { players } from './sections/players.js';
import { scale } from './sections/scale.js';
import { search } from './sections/search.js';
import { sizes } from './sections/sizes.js';
import { tapes } from './sections/tapes.js';

const SECTIONS = {
  peers,
  chromium,
  bindings,
  players,
  tapes,
  replays,
  pages,
  online,
  scale,
  search,
  sizes,
  behaviours,
  commit,
};

const USAGE = `Usage: npm run bench [-- SECTION... --play FILE --match FILE --against COMMIT]
The sections are: ${Object.keys(SECTIONS).join(', ')}.`;

function refuse(message) {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  const text = { type: 'string' };
  const options = { play: text, match: text, against: text, help: { type: 'boolean' } };
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    refuse(error.message);
  }
}

const { values, positionals } = readArguments();
if (values.help) {
  console.log(USAGE);
  process.exit();
}
const unknown = positionals.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) refuse(`There is no section "${unknown}".`);
if (positionals.includes('commit') && !values.against)
  refuse('The section commit needs --against.');
const against = values.against && hashOf(values.against);
if (values.against && !against)
  refuse(
    `--against: this repository has no commit "${values.against}". A shallow clone needs git fetch --unshallow.`,
  );
const pathOf = (given) => given && resolve(process.env.INIT_CWD ?? '.', given);
const options = { play: pathOf(values.play), match: pathOf(values.match), against };

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(SECTIONS)) {
  await SECTIONS[name](options);
}
