import { readFileSync } from 'node:fs'

const { dependencies } = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'))
const tests = ['test/**/*.test.ts']
const project = ['{src,test}/**/*.ts', '!**/fixtures/**']

export default {
  ignoreExportsUsedInFile: { interface: true, type: true },
  // A row of a patch file uses the module that it names.
  compilers: {
    yml: (text) => [...text.matchAll(/name: '(@[^']+)'/g)].map(([, name]) => `import '${name}'`).join('\n'),
  },
  workspaces: {
    '.': {
      entry: [
        'scripts/*.{js,ts}',
        'scripts/declarations/entry.ts',
        'bench/{main,soak,tokens,web}.ts',
        'test/stored-homes/write.ts',
        ...tests,
      ],
      project: ['{scripts,bench,test}/**/*.{js,ts}', '!**/fixtures/**'],
      ignoreBinaries: ['unshare'],
      // The built program loads the dependencies, and scripts/check.sh and a test run the tools.
      ignoreDependencies: [...Object.keys(dependencies), 'ccusage', 'dependency-cruiser', 'oxfmt', /^oxlint/],
    },
    // External plugins may import any harness package that the bundle lists.
    'packages/bundle': {
      entry: ['**/*.patch.yml', '!profiles/web*'],
      project: ['**/*.patch.yml', '!profiles/web*'],
      ignoreDependencies: [/^@deepseek-ai/, /^@reins\/(base|catalog|config|core)$/],
    },
    'packages/config': { entry: ['scripts/files.ts', ...tests], project: ['{src,scripts,test}/**/*.ts'] },
    'packages/models': { entry: ['scripts/catalog.ts', ...tests], project: ['{src,scripts,test}/**/*.ts'] },
    'packages/launcher': { entry: ['src/main.ts', 'src/entry/index.ts', ...tests], project },
    'packages/web': {
      entry: ['client/index.tsx', ...tests],
      project: ['{src,client,test}/**/*.{ts,tsx}'],
      // The build takes the rows of the web profile from here, and the page supplies React and the primitives.
      ignoreDependencies: [/^@deepseek-ai/, 'react-dom'],
    },
    'packages/*': { entry: ['src/**/helper-process.ts', 'src/**/pdf-worker.ts', ...tests], project },
    'plugins/*': { entry: ['src/index.ts', 'src/**/worker.ts', 'bench/*.ts', ...tests], project },
  },
}
