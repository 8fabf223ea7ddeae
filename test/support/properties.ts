import fc from 'fast-check';

/** Seeded, so that a failure comes back. SEED and RUNS_FACTOR search further; NO_SHRINK fails sooner. */
export const forAll = (arbitraries, predicate, numRuns = 150, examples = []) =>
  fc.assert(fc.property(...arbitraries, predicate), {
    examples,
    seed: Number(process.env.SEED ?? 20261225),
    endOnFailure: !!process.env.NO_SHRINK,
    numRuns: numRuns * Number(process.env.RUNS_FACTOR ?? 1),
  });
