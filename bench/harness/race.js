import { inNode } from './runners.js';

const ROUND_NS = 25e6;

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 31);

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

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

/**
 * Has the entries take turns at short rounds, so that all meet the same machine. A job's checksum
 * counts the operations that had the right outcome. Gives each name its median ns an operation.
 */
export async function race(entries, options = {}) {
  const { start = inNode, unit = 256, weighs = false, rounds = ROUNDS } = options;
  const lanes = [];
  for (const entry of entries) {
    const runner = await start(entry);
    lanes.push({
      name: entry.name,
      runner,
      count: await warmUp(runner, unit, rounds / 2.5),
      times: [],
    });
  }
  for (let round = 0; round < rounds; round++) {
    for (const { name, runner, count, times } of lanes) {
      const { ns, checksum } = await runner.round(count);
      if (checksum !== count)
        throw new Error(`${name} got ${checksum} of ${count} operations right.`);
      times.push(ns / count);
    }
  }
  const results = {};
  for (const { name, runner, times } of lanes) {
    results[name] = {
      ns: median(times),
      bytes: weighs ? await bytesPerOperation(runner) : undefined,
    };
    await runner.stop();
  }
  return results;
}

/** Runs a job once, for what it returns and not for its time. */
export async function resultOf(entry, count) {
  const runner = await inNode(entry);
  const { checksum } = await runner.round(count);
  await runner.stop();
  return checksum;
}
