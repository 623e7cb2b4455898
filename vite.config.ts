import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses let the built site work from any sub-path.
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  // Workers are outside the first scan, and a dependency that is found late reloads the page.
  optimizeDeps: { entries: ['index.html', 'src/worker/*.worker.ts'] },
  // Monaco is one large chunk, which nothing waits for.
  build: { chunkSizeWarningLimit: 4000 },
});
