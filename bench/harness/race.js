import { inNode } from './runners.js';

const ROUND_NS = 25e6;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Each contender's time, from rows of times that were taken together. A shared machine's speed can
 * halve between rows, so each time counts against its own row.
 */
function typicalTimes(rows) {
  const scales = rows.map((row) => row.reduce((all, ns) => all * ns ** (1 / row.length), 1));
  return rows[0].map(
    (_, lane) => median(rows.map((row, at) => row[lane] / scales[at])) * median(scales),
  );
}

async function warmUp(runner, unit, rounds) {
  let count = unit;
  while ((await runner.round(count)).ns < ROUND_NS / 4) count *= 2;
  for (let round = 0; round < rounds; round++) {
    const { ns } = await runner.round(count);
    count = Math.ceil((count * Math.min(ROUND_NS / ns, 4)) / unit) * unit;
  }
  return count;
}

/** Rounds small enough to end before a collection. The difference leaves out the measuring itself. */
async function bytesPerOperation(runner) {
  const differences = [];
  // A collection in mid-round would hide what was allocated.
  const count = (await runner.weigh(64)).bytes > 64 * 1000 ? 64 : 1024;
  for (let round = 0; round < 5; round++) {
    differences.push((await runner.weigh(2 * count)).bytes - (await runner.weigh(count)).bytes);
  }
  return Math.max(median(differences) / count, 0);
}

async function heat(entries, { start = inNode, unit = 256, weighs = false, rounds = 11 }) {
  const [lanes, rows, bytes] = [[], [], []];
  for (const entry of entries) {
    const runner = await start(entry);
    lanes.push({ name: entry.name, runner, count: await warmUp(runner, unit, rounds) });
  }
  while (rows.length < rounds) {
    const row = [];
    for (const { name, runner, count } of lanes) {
      const { ns, checksum } = await runner.round(count);
      if (checksum !== count)
        throw new Error(`${name} got ${checksum} of ${count} operations right.`);
      row.push(ns / count);
    }
    rows.push(row);
  }
  for (const { runner } of lanes) {
    bytes.push(weighs ? await bytesPerOperation(runner) : undefined);
    await runner.stop();
  }
  return { times: typicalTimes(rows), bytes };
}

/**
 * Has the entries take turns at short rounds, so that all meet the same machine. A job's checksum
 * counts the operations that had the right outcome. Gives each name its median ns an operation.
 * Each heat has new processes, since one process's luck with its heap can be worth a fifth.
 */
export async function race(entries, { heats = 5, ...options } = {}) {
  const results = [];
  while (results.length < heats) results.push(await heat(entries, options));
  const times = typicalTimes(results.map((result) => result.times));
  return Object.fromEntries(
    entries.map(({ name }, lane) => [
      name,
      { ns: times[lane], bytes: median(results.map(({ bytes }) => bytes[lane])) },
    ]),
  );
}

/** Runs a job once, for what it returns and not for its time. */
export async function resultOf(entry, count) {
  const runner = await inNode(entry);
  const { checksum } = await runner.round(count);
  await runner.stop();
  return checksum;
}
