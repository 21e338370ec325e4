import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { awaitUnlessAborted, createStyler, getAssetPath, printStyled, printWarning, UserError } from '@reins/base'
import { type Launch, Project, resolveAppPaths } from '@reins/config'
import { ProgressPrinter } from '@reins/headless'
import type { Command } from 'commander'
import { serveReplies } from '../demo/model.ts'
import { createDemoReplies, PROMPT } from '../demo/script.ts'
import { withShutdownSignal } from '../shutdown.ts'
import { withHarness } from '../harness.ts'

/** Long enough to read a step. */
const PAUSE_MS = 900

export function defineCommand(command: Command, launch: Launch): void {
  command.action(() => withShutdownSignal((shutdownSignal) => runDemo(launch, shutdownSignal)))
}

async function runDemo(launch: Launch, shutdownSignal: AbortSignal): Promise<void> {
  const style = createStyler(process.stdout)
  const createTempDirectory = (prefix: string): string => realpathSync(mkdtempSync(join(tmpdir(), prefix)))
  const [directory, home] = [createTempDirectory('reins-demo-'), createTempDirectory('reins-demo-home-')]
  cpSync(getAssetPath('packages/launcher/assets/demo'), directory, { recursive: true })
  const model = await serveReplies(createDemoReplies(directory), process.stdout.isTTY ? PAUSE_MS : 0)
  try {
    const project = createIsolatedProject(launch, directory, home, model.url)
    printStyled(style('dim', "The model's replies are scripted, so this needs no API key and no network."))
    printStyled(style('dim', "The agent loop, the tools, and the project's rules and hook are real."))
    printStyled(`\n${style('bold', `$ reins -p "${PROMPT}"`)}\n`)
    const answer = await withHarness({ paths: project.paths, profile: 'headless', patches: [] }, (ctx) =>
      fixTest(ctx, project, shutdownSignal),
    )
    if (answer === undefined) return
    printStyled(`\n${style('bold', answer)}\n`)
    printStyled(style('dim', `The example and its .claude directory are in ${directory}.`))
    printStyled(style('dim', 'Next, run `reins doctor` in a project of your own.'))
  } finally {
    model.close()
    rmSync(home, { recursive: true, force: true })
  }
}

/** Creates a project that inherits only `PATH` from the user's environment: no API key, proxy or settings. */
function createIsolatedProject({ env: userEnv }: Launch, cwd: string, home: string, url: string): Project {
  const env = {
    PATH: [dirname(process.execPath), userEnv['PATH']].filter(Boolean).join(delimiter),
    HOME: home,
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'the-demo-needs-no-key',
  }
  return new Project(
    { cwd, env, trustProject: true },
    { ...resolveAppPaths({ cwd, env }), managed: join(home, 'managed') },
  )
}

/** Returns the final answer, or undefined if a signal interrupted the run. */
async function fixTest(ctx: Context, project: Project, shutdownSignal: AbortSignal): Promise<string | undefined> {
  const conversation = await ctx.conversations.open({ project })
  let didLastCallSucceed = false
  ctx.on('reins/event', new ProgressPrinter(process.stdout).printEvent)
  conversation.on((event) => {
    if (event.type === 'notice') printWarning(event.text)
    if (event.type === 'tool-end') didLastCallSucceed = !event.isError
  })
  await awaitUnlessAborted(conversation.submit(PROMPT), shutdownSignal).finally(() => conversation.close())
  if (shutdownSignal.aborted) return undefined
  // The script always claims success, so the last test run must have passed too.
  const { outcome } = conversation.turn
  if (outcome.kind === 'completed' && didLastCallSucceed) return outcome.text
  const cause = outcome.kind === 'failed' ? outcome.failure.message : 'The steps above show where it went wrong.'
  throw new UserError('demo-failed', `The demo did not get the test to pass. ${cause}`)
}
