import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { compileCache } from './scripts/compile-cache.js';

// The oldest runtime that we support is Electron 41: Node 24 and Chromium 146.
export default defineConfig({
  main: {
    plugins: [compileCache()],
    build: {
      target: 'node24',
      rolldownOptions: {
        input: { index: 'src/main/index.ts', cli: 'src/main/cli/index.ts', host: 'src/main/terminals/host/index.ts' },
        output: {
          // An ES import of a built-in module loads all its lazy exports: for `node:http`, a whole HTTP client.
          format: 'cjs',
          strict: true,
          // Code that comes from the compile cache can `require`, but not `import`.
          dynamicImportInCjs: false,
          // One flat folder, so that any chunk finds the host script and the resources by the same relative path.
          entryFileNames: '[name]-[hash].js',
          chunkFileNames: '[name]-[hash].js',
        },
      },
    },
  },
  preload: {
    // A sandboxed preload must be CommonJS.
    build: { target: 'node24', rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } },
  },
  renderer: {
    plugins: [react(), tailwindcss()],
    worker: { format: 'es' },
    build: {
      target: 'chrome146',
      minify: true,
      // The largest are grammars for syntax colours, each loaded only for a file in its language.
      chunkSizeWarningLimit: 1000,
      // Libraries carry directives for React's server and compiler, neither of which is used.
      rolldownOptions: { onLog: (level, log, report) => log.code !== 'MODULE_LEVEL_DIRECTIVE' && report(level, log) },
    },
  },
});
