import { once } from 'node:events'
import type { Context } from '@deepseek-ai/cordis'
import { UserError, VERSION } from '@reins/base'
import { Project } from '@reins/config'
import {
  createResumePicker,
  createTrustPrompt,
  getChangedFilesAtLaunch,
  type OpenOptions,
  type PickerItem,
} from '@reins/runtime'
import { App } from './app.ts'
import { Picker } from './panels/picker.ts'
import { createTrustPanel } from './panels/trust.ts'
import type { RenderContext } from './screen/render-context.ts'
import { createTerminalCommands } from './session/commands.ts'
import { createTextMessage } from './session/session.ts'
import { abbreviatePath, fitToWidth } from './text/layout.ts'
import { escapeToSingleLine } from './text/escape.ts'

export interface TerminalLaunch {
  /** The conversation that the flags select. */
  open: OpenOptions
  /** `--resume` was given without an ID, so the user picks the conversation. */
  showResumePicker: boolean
  prompt: string
  verbose: boolean
  /** Aborts when a signal terminates the run. */
  shutdownSignal: AbortSignal
  /** Boots the harness, runs `work`, then disposes the harness. */
  withHarness(work: (ctx: Context) => Promise<void>): Promise<void>
}

/** Runs the terminal UI until the user quits. It accepts input before the harness has booted. */
export async function runTerminal(launch: TerminalLaunch): Promise<void> {
  const { project, ephemeral } = launch.open
  const quitController = new AbortController()
  const shutdownSignal = AbortSignal.any([launch.shutdownSignal, quitController.signal])
  const shutdown = shutdownSignal.aborted ? undefined : once(shutdownSignal, 'abort')
  const quit = (): void => quitController.abort()
  const app = new App(project, { verbose: launch.verbose, quit })
  const { screen, session, composer } = app
  composer.history.isSaved = !ephemeral
  if (launch.prompt) session.send(createTextMessage(launch.prompt))
  // The terminal was closed.
  process.stdin.on('end', quit).on('error', quit)
  void getChangedFilesAtLaunch(project)
  screen.print(drawBanner(project, screen.renderContext))
  screen.open()
  try {
    await launch.withHarness(async (ctx) => {
      ctx.slashCommands.register(...createTerminalCommands(app, session))
      try {
        await Promise.race([startSession(ctx, app, launch, shutdownSignal).then(() => shutdown), shutdown])
      } finally {
        composer.clear()
        await session.close()
      }
    })
    const id = session.savedId
    if (id)
      screen.print(['', screen.renderContext.style('dim', 'To resume this conversation:'), `reins --resume ${id}`])
  } finally {
    await screen.close()
  }
}

function drawBanner({ directory, paths }: Project, { width, style }: RenderContext): string[] {
  const subtitle = style('dim', `${VERSION} · ${escapeToSingleLine(abbreviatePath(directory, paths.home))}`)
  return [fitToWidth(`${style('accent', style('bold', 'Reins'))} ${subtitle}`, width)]
}

async function startSession(
  ctx: Context,
  app: App,
  { open, showResumePicker }: TerminalLaunch,
  shutdownSignal: AbortSignal,
): Promise<void> {
  const project = open.project.trusted ? open.project : await askForTrust(ctx, app, open.project, shutdownSignal)
  const resume = project && showResumePicker ? await pickConversation(ctx, app, project) : open.resume
  if (!project || (showResumePicker && !resume) || shutdownSignal.aborted) return app.quit()
  app.screen.project = project
  await app.session.open(ctx, { ...open, project, resume })
}

/** Shows the trust prompt. Returns the reloaded project, or undefined if the user chooses to quit. */
async function askForTrust(
  ctx: Context,
  { panels }: App,
  project: Project,
  shutdownSignal: AbortSignal,
): Promise<Project | undefined> {
  const trust = await createTrustPrompt(ctx, project)
  const answer = await panels.enqueue<'trusted' | 'untrusted'>(
    (done) => createTrustPanel(trust, project, done),
    shutdownSignal,
  )
  if (answer === 'trusted') await trust.accept()
  return answer && new Project(project.options)
}

async function pickConversation(
  ctx: Context,
  { panels, screen }: App,
  project: Project,
): Promise<OpenOptions['resume']> {
  const picker = await createResumePicker(ctx, project)
  if (picker.items.length === 0) {
    throw new UserError('no-conversation', `No conversation to resume in ${project.directory}.`)
  }
  const result = await (await panels.enqueue<PickerItem>((done) => new Picker(picker, done, screen.redraw)))?.choose()
  return result?.kind === 'switch' ? result.to.resume : undefined
}
