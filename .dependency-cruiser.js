// Each layer imports only those before it. Any other package is a feature or a front end, and imports only layers.
const LAYERS = ['compat', 'base', 'config', 'runtime', 'permissions', 'catalog', 'context']
const NOT_FEATURES = [...LAYERS, 'launcher', 'bundle', 'testkit'].join('|')

const forbid = (name, from, to) => ({ name, severity: 'error', from, to })

export default {
  forbidden: [
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid('compat-has-no-harness', { path: '^packages/compat/src' }, { path: '@deepseek-ai' }),
    forbid(
      'compat-is-pure',
      { path: '^packages/compat/src' },
      { dependencyTypes: ['core'], pathNot: '^(node:)?(path|url|util|buffer|crypto)(/|$)' },
    ),
    ...LAYERS.map((layer, index) =>
      forbid(
        `${layer}-imports-only-lower-layers`,
        { path: `^packages/${layer}/src` },
        { path: '^(packages|plugins)/', pathNot: `^packages/(${LAYERS.slice(0, index + 1).join('|')})/` },
      ),
    ),
    forbid(
      'features-never-import-each-other',
      {
        path: `^packages/(?!(?:${NOT_FEATURES})/)([^/]+)/src`,
        pathNot: '^packages/marketplace/src/review/module-graph',
      },
      { path: '^(packages|plugins)/', pathNot: `^packages/($1|${LAYERS.join('|')})/` },
    ),
    // The exception to the rule above: `plugin validate` compares a plugin's imports with the exports of core.
    forbid(
      'validation-also-imports-core',
      { path: '^packages/marketplace/src/review/module-graph' },
      { path: '^(packages|plugins)/', pathNot: `^packages/(marketplace|core|${LAYERS.join('|')})/` },
    ),
    forbid(
      'plugins-import-only-core',
      { path: '^plugins/([^/]+)/src' },
      { path: '^(packages|plugins)/', pathNot: ['^plugins/$1/', '^packages/(core|base|compat)/'] },
    ),
    forbid(
      'packages-meet-at-their-exports',
      { path: '^((?:packages|plugins)/[^/]+)/src' },
      { dependencyTypes: ['local'], pathNot: ['^$1/', '^marketplace\\.json$'] },
    ),
    forbid(
      'only-runtime-and-web-import-dsh',
      { path: '^(packages|plugins)/', pathNot: '^packages/(runtime|web)/' },
      { path: '@deepseek-ai/dsh' },
    ),
    forbid('only-tui-imports-pi-tui', { pathNot: '^packages/tui/' }, { path: '/pi-tui(/|$)' }),
    forbid(
      'testkit-is-for-tests',
      { path: '^(packages/(?!testkit/)|plugins/)[^/]+/src' },
      { path: '^packages/testkit/' },
    ),
    // dependency-cruiser does not know the built-in module `node:ffi`.
    forbid('every-import-resolves', {}, { couldNotResolve: true, pathNot: '^virtual:|^ffi$' }),
  ],
  options: {
    exclude: { path: '^(packages|plugins)/[^/]+/(dist|assets|test)/' },
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    skipAnalysisNotInRules: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'types', 'default'] },
  },
}
