description: JavaScript and TypeScript
markers: [package.json]
files: ['**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}']
exclude: ['**/*.{config,conf,d,stories}.*', '**/.*', '**/.*/**', '**/{__mocks__,fixtures,dist,vendor}/**']
mutation: blocking
dependency: '@stryker-mutator/core'
command: npx --no-install stryker run --reporters json,clear-text --mutate "$ESPALIER_CHANGED_LINES"
report: reports/mutation/mutation.json
config: ['stryker.conf*', '.stryker.conf*']
