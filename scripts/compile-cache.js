// A build plugin that makes the CLI, the terminal host and the app start sooner.

/**
 * Gives each `<name>-entry.js` of a CommonJS build a `<name>.js`, which turns on V8's compile cache and then loads it.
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
      for (const file of Object.values(bundle)) {
        if (file.type !== 'chunk' || !file.isEntry) continue;
        const lines = [
          `require('node:module').enableCompileCache(__dirname + '/compile-cache');`,
          `require('./${file.fileName}');`,
        ];
        this.emitFile({ type: 'asset', fileName: `${file.name}.js`, source: `${lines.join('\n')}\n` });
      }
    },
  };
}
