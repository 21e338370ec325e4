import { findExecutables, resolvePath, runProcess, UserError } from '@reins/base'
import type { DoctorContext, Project } from '@reins/core'

export interface Adapter {
  name: string
  command: [string, ...string[]]
  /** Additional arguments for the `launch` and `attach` requests. */
  launch?: Record<string, unknown> | undefined
  attach?: Record<string, unknown> | undefined
}

interface BuiltInAdapter {
  install: string
  find(project: Project): Promise<Omit<Adapter, 'name'> | undefined>
}

const PROBE_TIMEOUT_MS = 20_000
const DEBUGPY_PROBE = 'import importlib.util as u; raise SystemExit(u.find_spec("debugpy") is None)'

const BUILT_IN_ADAPTERS: Record<string, BuiltInAdapter> = {
  debugpy: {
    install: 'python3 -m pip install debugpy (or: sudo apt install python3-debugpy)',
    async find({ env }) {
      const pythons = findExecutables('python3', env)
      for (const python of pythons) {
        // Runs in `/`, so that no project file can shadow a module before the user has approved.
        const { exitCode } = await runProcess(python, ['-E', '-c', DEBUGPY_PROBE], {
          cwd: '/',
          env,
          timeoutMs: PROBE_TIMEOUT_MS,
        })
        if (exitCode !== 0) continue
        const launch = { python, console: 'internalConsole', subProcess: false }
        return { command: [python, '-m', 'debugpy.adapter'], launch, attach: { subProcess: false } }
      }
      return undefined
    },
  },
  'lldb-dap': {
    install: 'micromamba install -c conda-forge lldb',
    async find({ env }) {
      const [executable] = findExecutables('lldb-dap', env)
      // Containers do not allow a debugger to disable ASLR.
      return executable ? { command: [executable], launch: { disableASLR: false } } : undefined
    },
  },
}

export function selectAdapterName({ settings }: Project, program: string): string {
  const custom = Object.entries(settings.get('debugAdapters'))
  const [name] = custom.find(([, { extensions }]) => extensions?.some((extension) => program.endsWith(extension))) ?? []
  return name ?? (program.endsWith('.py') ? 'debugpy' : 'lldb-dap')
}

export async function findAdapter(project: Project, name: string): Promise<Adapter> {
  // Takes each entry from the settings file with the highest precedence, because merging would concatenate `args`.
  const custom = new Map(project.settings.listValues('debugAdapters').flatMap(({ value }) => Object.entries(value)))
  const entry = custom.get(name)
  if (entry) {
    const { command, args = [], launch, attach } = entry
    const path = command.includes('/') ? resolvePath(command, project.root, project.paths.home) : command
    const [executable] = findExecutables(path, project.env)
    if (executable) return { name, command: [executable, ...args], launch, attach }
    throw new UserError('no-adapter', `The debug adapter ${name} needs ${command}, which is not installed.`)
  }
  const builtIn = Object.hasOwn(BUILT_IN_ADAPTERS, name) ? BUILT_IN_ADAPTERS[name] : undefined
  if (!builtIn) {
    const adapterNames = new Set([...Object.keys(BUILT_IN_ADAPTERS), ...custom.keys()])
    throw new UserError('no-adapter', `There is no debug adapter ${name}. Use one of: ${[...adapterNames].join(', ')}.`)
  }
  const found = await builtIn.find(project)
  if (found) return { name, ...found }
  throw new UserError('no-adapter', `The debug adapter ${name} is missing. Install it with: ${builtIn.install}`)
}

export async function checkAdapters(doctor: DoctorContext): Promise<void> {
  const { project } = doctor
  for (const name of new Set([
    ...Object.keys(BUILT_IN_ADAPTERS),
    ...Object.keys(project.settings.get('debugAdapters')),
  ])) {
    try {
      const [file] = (await findAdapter(project, name)).command
      doctor.addFinding({ topic: 'Debug adapters', name, file })
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      project.report({ kind: 'unsupported', message: error.message })
    }
  }
}
