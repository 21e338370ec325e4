import { addAbortListener } from 'node:events'
import { getAssetPath, ProcessTree, UserError } from '@reins/base'
import type { EvalAnswer, Project } from '@reins/core'
import type { Job, JobCallbacks } from './job.ts'

/**
 * Runs a job as `reins eval`. In this process its trials would show in the user's front end, and their forged tools
 * would clash with those that are loaded.
 */
export async function runInWorker(project: Project, job: Job, { signal, progress }: JobCallbacks): Promise<EvalAnswer> {
  const { cwd, env, settings, settingSources, trustProject, disallowedTools = [] } = project.options
  const flags = [
    ['--plugin-dir', getAssetPath('plugins/forge')],
    settings === undefined ? [] : ['--settings', settings],
    settingSources ? ['--setting-sources', settingSources.join(',')] : [],
    trustProject ? ['--trust-project'] : [],
    disallowedTools.map((rules) => `--disallowed-tools=${rules}`),
  ]
  const args = [getAssetPath('packages/launcher/dist/reins.js'), 'eval', 'job', JSON.stringify(job), ...flags.flat()]
  const { execa } = await import('execa')
  signal.throwIfAborted()
  const worker = execa(process.execPath, args, {
    cwd,
    env,
    extendEnv: false,
    detached: true,
    stdin: 'ignore',
    reject: false,
  })
  // execa's clean-up does not run after `kill -9`.
  const tree = new ProcessTree(worker.pid)
  using _ = addAbortListener(signal, () => void tree.kill())
  try {
    const stderrLines: string[] = []
    for await (const line of worker.iterable({ from: 'stderr' })) {
      if (/^\d+\/\d+ /.test(line)) progress(line)
      else stderrLines.push(line)
    }
    const { stdout, exitCode, originalMessage } = await worker
    signal.throwIfAborted()
    if (stdout) return { ok: exitCode === 0, text: stdout.trimEnd() }
    throw new UserError('eval-failed', stderrLines.join('\n') || originalMessage || 'The eval ended with no result.')
  } finally {
    tree.release()
  }
}
