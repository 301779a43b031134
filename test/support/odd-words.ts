import fc from 'fast-check';

/** Names made of all that a shell might act on. */
export const oddWords = fc.sample(
  fc.string({ unit: fc.constantFrom(...'ab1 ,."\'’“$`\\!*;=-é&|<>()@#%^'), minLength: 1 }),
  {
    seed: 1,
    numRuns: 400,
  },
);
