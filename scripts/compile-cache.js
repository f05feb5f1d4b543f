// A build plugin that makes the CLI, the terminal host and the app start sooner.
import { readFileSync } from 'node:fs';

const LOADER = 'load-chunk.cjs';

/**
 * Gives each entry of a CommonJS build a `<name>.js`, which loads it through the cache of compiled code.
 *
 * The cache is code, so it is kept beside the code, where only those who can change Espalier itself can change it.
 * Each build empties it, and an installation that is read-only goes without.
 * @returns {import('vite').Plugin}
 */
export function compileCache() {
  return {
    name: 'compile-cache',
    generateBundle(_options, bundle) {
      this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
      this.emitFile({ type: 'asset', fileName: LOADER, source: readFileSync(new URL(LOADER, import.meta.url)) });
      for (const file of Object.values(bundle)) {
        if (file.type !== 'chunk' || !file.isEntry) continue;
        const source = `require('./${LOADER}')('./${file.fileName}');\n`;
        this.emitFile({ type: 'asset', fileName: `${file.name}.js`, source });
      }
    },
  };
}
