import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['protocol/test/**/*.test.ts', '{packages/*,apps}/*/test/**/*.test.ts', 'tests/**/*.test.ts'],
    // Generous, because these only catch hangs: no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    // The files of one worker share its modules, and with them the generated island.
    isolate: false,
    restoreMocks: true,
  },
});
