import { isBuiltin } from 'node:module'
import { UNKNOWN } from '@reins/compat/rules'
import { getProgramName, ParsedOptions, splitWords } from '@reins/compat/shell'

/**
 * Executables that load scripts, packages, plugins or configuration from their working directory or next to their
 * arguments.
 */
const DIRECTORY_LOADERS = new Set(
  splitWords(`npm npx pnpm pnpx yarn bun bunx deno corepack tsx ts-node vite-node
    uv uvx pip pipx pipenv poetry pdm hatch rye pixi conda tox nox invoke
    bundle bundler rake rails composer cargo rustc rustfmt go mvn gradle sbt lein clojure dotnet swift xcodebuild
    mix iex rebar3 stack cabal dune zig dart flutter lua luajit r rscript julia
    make gmake just task mage cmake ctest meson ninja scons bazel bazelisk buck2 nx turbo lerna gulp grunt
    mise asdf devbox nix nix-shell docker-compose vagrant terraform tofu terragrunt ansible-playbook ansible-lint
    pre-commit prek lefthook husky lint-staged commitlint overcommit trunk treefmt
    prettier prettierd eslint eslint_d oxlint oxfmt biome dprint stylelint standard xo markdownlint markdownlint-cli2 cspell knip
    tsc vue-tsc jest vitest mocha ava playwright cypress vite webpack rollup next astro ng prisma
    pytest py.test unittest doctest coverage mypy dmypy pyright basedpyright pylint flake8 sphinx-build mkdocs django-admin
    rubocop standardrb rspec phpunit pest phpstan psalm php-cs-fixer phpcs phpcbf pint golangci-lint tflint luacheck`),
)

/** An executable that runs the script named by its first operand. */
interface Interpreter {
  /** The flags whose value is inline code. */
  inline?: string
  /** The flags whose value is a file or directory of additional code. */
  loads?: string
  /** The other flags that take a value. */
  valued?: string
}

const SHELL: Interpreter = { inline: '-c', loads: '--rcfile --init-file', valued: '-o -O' }

const INTERPRETERS = new Map(
  Object.entries<Interpreter>({
    ...Object.fromEntries(splitWords('sh bash dash zsh ksh fish').map((name) => [name, SHELL])),
    source: {},
    '.': {},
    python: { inline: '-c -m', valued: '-W -X' },
    node: {
      inline: '-e -p --eval --print',
      loads: '-r --require --import --loader --env-file',
      valued: '--input-type',
    },
    ruby: { inline: '-e', loads: '-I', valued: '-r' },
    perl: { inline: '-e -E', loads: '-I', valued: '-M' },
    php: { inline: '-r -l', loads: '-c -f', valued: '-d' },
    java: { loads: '--class-path' },
    osascript: { inline: '-e', valued: '-l' },
  }),
)

const IMPORTED = /\b(?:require|import|from)[\s(]{0,9}['"`]([^'"`]+)/g

/** `python3.12` is `python`. */
const getUnversionedName = (words: string[]): string =>
  getProgramName(words).replace(/(?<=^python|^pip|^php|^lua|^ruby)[\d.]+$/, '')

interface CommandContext {
  /** The files that could be the command's stdin. */
  input: string[]
  /** The script's variable assignments. */
  settings: string[]
}

/** Lists the files and directories that a command loads code from, unresolved. */
export function listLoadedCodePaths(words: string[], context: CommandContext): string[] {
  const [name, args] = [getUnversionedName(words), words.slice(1)]
  if (DIRECTORY_LOADERS.has(name) || (name === 'docker' && args[0] === 'compose')) return ['.', ...args]
  if (/^(?:[gm]?awk|sed)$/.test(name)) return new ParsedOptions(args, { valued: '-f --file' }).getValues('-f --file')
  const interpreter = INTERPRETERS.get(name)
  if (!interpreter) return []
  const { inline = '', loads = '', valued = '' } = interpreter
  const options = new ParsedOptions(args, { valued: `${inline} ${loads} ${valued}`, isOrdered: true })
  const [script = '-'] = options.operands
  const scriptPaths = options.has(inline) ? [] : script === '-' ? context.input : [script]
  const implicitPaths =
    name === 'python' ? listPythonCodePaths(options, context) : name === 'node' ? listNodeCodePaths(options) : []
  return [...scriptPaths, ...options.getValues(loads), ...implicitPaths]
}

/** Without a script, Python imports from the working directory, unless it loads Reins's `sitecustomize`. */
function listPythonCodePaths(options: ParsedOptions, { settings }: CommandContext): string[] {
  const importsFromCwd = !options.has('-I -P') && (options.has('-c -m') || (options.operands[0] ?? '-') === '-')
  const skipsSiteCustomize = options.has('-E -S') || settings.some((setting) => setting.startsWith('PYTHONPATH='))
  const runsLoader = options.getValues('-m').some((module) => DIRECTORY_LOADERS.has(module))
  return runsLoader || (importsFromCwd && skipsSiteCustomize) ? ['.'] : []
}

/** Inline Node code resolves packages from the working directory, and no environment variable changes that. */
function listNodeCodePaths(options: ParsedOptions): string[] {
  if (options.has('--run --test')) return ['.']
  const imported = options.getValues('-e -p --eval --print').flatMap((code) => [...code.matchAll(IMPORTED)])
  return imported.map(([, module = UNKNOWN]) => module).filter((module) => !isBuiltin(module))
}

/** Lists the directories that an assignment such as `PATH=bin:$PATH` adds to a code search path. */
export function listAssignedCodePaths(setting: string): string[] {
  const [, name, value = ''] = /^(PATH|PYTHONPATH|NODE_PATH|RUBYLIB|PERL5LIB|LD_PRELOAD)=([^]*)/.exec(setting) ?? []
  if (name === undefined) return /^NODE_OPTIONS=.*(?:-r|--import|loader)/s.test(setting) ? ['.'] : []
  return value.split(':')
}
