import fc from 'fast-check';

/** Seeded, so that a failure comes back. SEED and RUNS_FACTOR search further. */
export const forAll = (arbitraries, predicate, numRuns = 150) =>
  fc.assert(fc.property(...arbitraries, predicate), {
    seed: Number(process.env.SEED ?? 20261225),
    numRuns: numRuns * Number(process.env.RUNS_FACTOR ?? 1),
  });
