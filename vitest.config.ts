import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['{wasm-free-core,src}/**/*.test.ts'], testTimeout: 120_000 },
});
