import { matchesGlob } from 'node:path'
import { findRepository, resolveRealPath } from '@reins/base'
import type { Conversation } from '@reins/core'

/** `runner` configures how tests run, `lock` pins dependencies, and `other` is documentation or a generated file. */
export type FileKind = 'test' | 'runner' | 'lock' | 'source' | 'other'

export const GENERATED_PATHS =
  /(?:^|\/)(?:\.git|\.claude|node_modules|__pycache__|\.?venv|\.\w*_?cache|\.nyc_output|\.coverage)(?:\/|$)|\.(?:log|pyc|tmp|out|bak|orig|swp)$/

const PATTERNS: [FileKind, RegExp][] = [
  ['other', GENERATED_PATHS],
  [
    'runner',
    /(?:^|\/)(?:package\.json|pyproject\.toml|conftest\.py|(?:pytest|tox)\.ini|Makefile|\.rspec|\.mocharc\.\w+|phpunit\.xml(?:\.dist)?|(?:vitest|jest|playwright|cypress)\.(?:config|setup|workspace)\.\w+)$/,
  ],
  [
    'test',
    /(?:^|\/)(?:[Tt]ests?|specs?|e2e|testdata|fixtures|__(?:tests|mocks|snapshots)__|[^/]+\.Tests)(?:\/|$)|(?:^|\/)(?:test_[^/]+|tests?\.\w+)$|[._-](?:test|spec)\.\w+$|[a-z\d]Tests?\.\w+$/,
  ],
  ['lock', /(?:[.-]lock\.(?:json|yaml)|\.lock|(?:^|\/)go\.sum)$/],
  ['other', /\.(?:md|rst|adoc)$/],
]

/** `name` is relative to the project root. `tests` are the user's test file globs. */
export function classifyFile(name: string, tests: readonly string[] = []): FileKind {
  if (name === '' || name === '..' || name.startsWith('../')) return 'other'
  const kind = PATTERNS.find(([, pattern]) => pattern.test(name))?.[0] ?? 'source'
  return kind === 'source' && tests.some((glob) => matchesGlob(name, glob)) ? 'test' : kind
}

/** Returns a predicate for whether a file has one of `kinds`. */
export function createKindFilter({ project }: Conversation, ...kinds: FileKind[]): (name: string) => boolean {
  const tests = project.settings.get('redGreen.tests')
  return (name) => kinds.includes(classifyFile(name, tests))
}

/** Returns the root of the checkout that the conversation works in. */
export const getCheckoutRoot = ({ directory }: Conversation): string =>
  resolveRealPath(findRepository(directory)?.root ?? directory)
