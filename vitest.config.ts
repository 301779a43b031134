import { defineConfig } from 'vitest/config';

const project = (name: string, include: string[], more = {}) => ({
  test: {
    name,
    include,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    tags: [{ name: 'long', description: 'Simulations and sweeps, which `npm run test:long` runs.' }],
    ...more,
  },
});

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      // The source keeps no state between calls, so the files can share what they import.
      project('unit', ['test/**/*.test.ts'], {
        exclude: ['test/browser/**', 'test/shared/**', 'test/tools/**'],
        isolate: false,
      }),
      project('browser', ['test/browser/**/*.test.ts']),
      project('shared', ['test/shared/**/*.test.ts']),
      project('tools', ['test/tools/**/*.test.ts']),
    ],
  },
});
