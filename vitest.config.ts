import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Plugins import the published name. In tests that must be the same copy of the SDK that the host has.
  resolve: {
    alias: [
      { find: /^portalspace$/, replacement: fileURLToPath(new URL('packages/sdk/src/index.ts', import.meta.url)) },
    ],
  },
  test: {
    include: ['protocol/test/**/*.test.ts', '{packages,apps}/*/test/**/*.test.ts', 'tests/**/*.test.ts'],
    // Generous, because these only catch hangs: no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
});
