// A rule on directories cannot exempt type-only imports, so it runs on a graph that is built without them.
import modules from './.dependency-cruiser.js'

export default {
  forbidden: [{ name: 'no-directory-cycles', severity: 'error', scope: 'folder', from: {}, to: { circular: true } }],
  options: { ...modules.options, tsPreCompilationDeps: false, includeOnly: '^(packages|plugins)/[^/]+/src/' },
}
