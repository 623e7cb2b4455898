import { chmodSync } from 'node:fs';
import { defineConfig } from 'vite';

/** The `loopstage` command, as one file that needs no node_modules. */
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist-cli',
    target: 'node20',
    rolldownOptions: { output: { entryFileNames: 'loopstage.js', banner: '#!/usr/bin/env node' } },
  },
  plugins: [{ name: 'executable', writeBundle: ({ dir }) => chmodSync(`${dir}/loopstage.js`, 0o755) }],
});
