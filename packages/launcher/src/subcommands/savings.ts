import { createStyler, printJson, printStyled } from '@reins/base'
import { type Flags, type Launch, Project, toLaunchOptions } from '@reins/config'
import { ReplayPricing } from '@reins/models/subcommands'
import { estimateSavings, formatSavings, loadReplayEnvironment, ProgressBar, toSavingsJson } from '@reins/savings'
import type { Command } from 'commander'
import { toBootOptions } from '../boot-options.ts'
import { withHarness } from '../harness.ts'

/** Safe mode alone would still run the hooks and MCP servers of managed settings. */
const DISABLED_ENTRY_IDS = ['reins-hooks', 'reins-mcp']

export function defineCommand(command: Command, launch: Launch): void {
  command
    .option('--model <name>', 'price the same tokens on this model or alias')
    .option('--settings <file-or-json>', 'load additional settings from a file or JSON')
    .option('--json', 'output as JSON')
    .action(() => runSavings(launch, command.optsWithGlobals()))
}

async function runSavings(
  launch: Launch,
  { model, settings, trustProject, json }: Flags & { json?: boolean },
): Promise<void> {
  const flags = { model, settings, trustProject, safeMode: true }
  const project = new Project(toLaunchOptions(launch, flags))
  const pricing = new ReplayPricing(project, model)
  const bootOptions = { ...toBootOptions(launch, flags, 'headless'), disabledIds: DISABLED_ENTRY_IDS }
  const environment = await withHarness(bootOptions, (ctx) => loadReplayEnvironment(ctx, project, pricing))
  let savings: ReturnType<typeof estimateSavings>
  {
    using progress = new ProgressBar(process.stderr)
    savings = estimateSavings(environment, (readBytes, totalBytes) => progress.update(readBytes, totalBytes))
  }
  if (json) return printJson(toSavingsJson(savings), 2)
  const { stdout } = process
  const columns = stdout.isTTY ? stdout.columns || 80 : Infinity
  printStyled(formatSavings(savings, { columns, home: project.paths.home, style: createStyler(stdout) }))
}
