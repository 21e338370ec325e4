import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import type { ModelRequest } from './request.ts'
import { ScriptedModel, type ScriptStep } from './scripted-model.ts'

export const MODELS = { opus: 'claude-opus-4-5', sonnet: 'claude-sonnet-4-5', haiku: 'claude-haiku-4-5' }

export const CHECKOUT_ROOT: string = resolve(import.meta.dirname, '../../..')

/** File contents by path. An object is written as JSON, and text that starts with `#!` is made executable. */
export type FileContents = Record<string, string | Uint8Array | object>

export interface CliRunOptions {
  cwd?: string
  env?: Record<string, string | undefined>
  stdin?: string
}

export interface CliRunResult {
  code: number | null
  signal: string | null
  stdout: string
  stderr: string
}

export interface RunningProcess {
  child: ChildProcessWithoutNullStreams
  output: { stdout: string; stderr: string }
  done: Promise<CliRunResult>
}

/** A temporary home, a temporary git project and a scripted model. The built program inherits only `PATH`. */
export class TestEnvironment implements Disposable {
  readonly root: string = realpathSync(mkdtempSync(join(tmpdir(), 'reins-test-')))
  readonly home: string = join(this.root, 'home')
  readonly project: string = join(this.root, 'project')
  readonly model: ScriptedModel
  readonly env: Record<string, string | undefined>
  /** The executable and arguments of the program under test. */
  command: [string, ...string[]] = [process.execPath, join(CHECKOUT_ROOT, 'packages/launcher/dist/reins.js')]
  isDisposed = false

  readonly #children = new Set<ChildProcessWithoutNullStreams>()

  constructor(model: ScriptedModel) {
    this.model = model
    this.env = {
      PATH: process.env['PATH'],
      HOME: this.home,
      LANG: 'C.UTF-8',
      SHELL: '/bin/bash',
      TERM: 'xterm-256color',
      ANTHROPIC_BASE_URL: model.url,
      REINS_CATALOG_REGISTRY: model.url,
      ANTHROPIC_API_KEY: 'scripted-model-key',
      ANTHROPIC_DEFAULT_OPUS_MODEL: MODELS.opus,
      ANTHROPIC_DEFAULT_SONNET_MODEL: MODELS.sonnet,
      ANTHROPIC_DEFAULT_HAIKU_MODEL: MODELS.haiku,
    }
  }

  /** Returns an absolute path: `~/x` resolves against the home directory, anything else against the project. */
  resolvePath(name: string): string {
    return name.startsWith('~/') ? join(this.home, name.slice(2)) : resolve(this.project, name)
  }

  write(files: FileContents): void {
    for (const [name, value] of Object.entries(files)) {
      const data = typeof value === 'string' || value instanceof Uint8Array ? value : JSON.stringify(value, null, 2)
      mkdirSync(dirname(this.resolvePath(name)), { recursive: true })
      writeFileSync(this.resolvePath(name), data, {
        mode: typeof data === 'string' && data.startsWith('#!') ? 0o755 : 0o644,
      })
    }
  }

  read(name: string): string {
    return readFileSync(this.resolvePath(name), 'utf8')
  }

  exists(name: string): boolean {
    return existsSync(this.resolvePath(name))
  }

  runShell(command: string, cwd = '.'): string {
    return execFileSync('bash', ['--norc', '-c', command], {
      cwd: this.resolvePath(cwd),
      env: this.env,
      encoding: 'utf8',
      stdio: 'pipe',
    })
  }

  /** Starts the program and leaves its stdin open. */
  spawn(args: string[], { cwd = '.', env }: CliRunOptions = {}): RunningProcess {
    const [file, ...commandArgs] = this.command
    const child = spawn(file, [...commandArgs, ...args], { cwd: this.resolvePath(cwd), env: { ...this.env, ...env } })
    const output = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr'] as const)
      child[name].setEncoding('utf8').on('data', (text: string) => (output[name] += text))
    // Ignore EPIPE: the program may exit without reading stdin.
    child.stdin.on('error', () => {})
    this.#children.add(child)
    return { child, output, done: once(child, 'close').then(([code, signal]) => ({ code, signal, ...output })) }
  }

  run(args: string[], options: CliRunOptions = {}): Promise<CliRunResult> {
    const { child, done } = this.spawn(args, options)
    child.stdin.end(options.stdin)
    return done
  }

  /** Runs one prompt in print mode, with `steps` as the model's replies. */
  async runPrompt(
    steps: ScriptStep[] = [],
    { prompt = 'PROMPT', args = [], ...options }: CliRunOptions & { prompt?: string; args?: string[] } = {},
  ): Promise<CliRunResult & { requests: ModelRequest[]; readonly last: ModelRequest }> {
    const requests = this.model.addScript('', steps)
    const run = await this.run(['-p', prompt, ...args], options)
    const getLastRequest = (): ModelRequest => {
      const request = requests.at(-1)
      if (!request) throw new Error(`The model received no request. ${run.stderr}`)
      return request
    }
    return {
      ...run,
      requests,
      get last() {
        return getLastRequest()
      },
    }
  }

  [Symbol.dispose](): void {
    this.isDisposed = true
    for (const child of this.#children) child.kill('SIGKILL')
    this.model[Symbol.dispose]()
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 })
  }
}

/** Use as `using testEnv = await createTestEnvironment({ 'CLAUDE.md': '...' })`. `files` are left uncommitted. */
export async function createTestEnvironment(
  files: FileContents = {},
  { trusted = true } = {},
): Promise<TestEnvironment> {
  const testEnv = new TestEnvironment(await ScriptedModel.start())
  testEnv.write({
    '~/.gitconfig': '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n',
    'README.md': '# demo\n',
    ...(trusted && { '~/.reins/trust.json': { version: 1, folders: [testEnv.project] } }),
  })
  testEnv.runShell('git init -q --template= && git add . && git -c maintenance.auto=false commit -qm init')
  testEnv.write(files)
  return testEnv
}
