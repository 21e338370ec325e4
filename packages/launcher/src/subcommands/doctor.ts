import { createStyler, print, printJson, printStyled, printWarning, UserError, VERSION } from '@reins/base'
import { formatDiagnostic } from '@reins/compat/diagnostics'
import { type Flags, type Launch, Project, toLaunchOptions } from '@reins/config'
import { describeDecision, explainCall } from '@reins/permissions'
import { formatDoctorReport, runDoctorChecks } from '@reins/runtime'
import { type Command, Option } from 'commander'
import { addFlags, createProjectFlags } from '../arguments/flags.ts'
import { toBootOptions } from '../boot-options.ts'
import { withHarness } from '../harness.ts'
import { getProgramRoot, isFromArchive } from '../release/origin.ts'
import { verifyFiles } from '../release/verify.ts'

const REPORT_VERSION = 1

interface DoctorFlags extends Flags {
  json?: boolean
  explain?: string
  verify?: boolean
}

export function defineCommand(command: Command, launch: Launch): void {
  command.option('--json', 'output as JSON')
  command.option('--explain <call>', "explain the permission decision for a tool call, e.g. 'Bash(git push)'")
  command.addOption(
    new Option('--verify', 'verify the installed Reins files against their manifest').conflicts('explain'),
  )
  addFlags(command, createProjectFlags())
  command.action(() => runDoctor(launch, command.optsWithGlobals()))
}

async function runDoctor(launch: Launch, flags: DoctorFlags): Promise<void> {
  if (flags.verify) return verifyInstallation(flags)
  const project = new Project(toLaunchOptions(launch, flags))
  if (flags.explain !== undefined) return printPermissionExplanation(project, flags.explain, flags)
  const report = await withHarness(toBootOptions(launch, flags, 'headless'), (ctx) => runDoctorChecks(ctx, project))
  const ok = report.diagnostics.every(({ kind }) => kind !== 'broken')
  if (flags.json) printJson({ version: REPORT_VERSION, ok, ...report }, 2)
  else printStyled(formatDoctorReport(report, project.paths.home, createStyler(process.stdout)))
  if (!ok) process.exitCode = 1
}

async function printPermissionExplanation(project: Project, call: string, { json }: DoctorFlags): Promise<void> {
  const decision = await explainCall(project, call)
  // A rule that failed to load explains an unexpected decision better than the decision's own reason.
  for (const diagnostic of project.diagnostics) {
    const isRelevant = diagnostic.kind === 'broken' || diagnostic.weakensGuard
    if (diagnostic.kind === 'held')
      printWarning(formatDiagnostic({ ...diagnostic, message: `${diagnostic.message} is pending trust.` }))
    else if (isRelevant) printWarning(formatDiagnostic(diagnostic))
  }
  if (json) printJson({ version: REPORT_VERSION, call, verdict: decision.kind, reason: decision.reason }, 2)
  else print(describeDecision(decision))
}

function verifyInstallation({ json }: DoctorFlags): void {
  const directory = getProgramRoot()
  if (!isFromArchive(directory)) {
    throw new UserError('no-manifest', `Only an archive has a manifest. ${directory} is a checkout or an npm install.`)
  }
  const { checked, mismatches } = verifyFiles(directory)
  const ok = mismatches.length === 0
  if (!ok) process.exitCode = 1
  if (json) return printJson({ version: REPORT_VERSION, ok, folder: directory, checked, flaws: mismatches }, 2)
  if (ok) return print(`All ${checked} files of Reins ${VERSION} match its manifest.`)
  for (const { kind, file } of mismatches) print(`${kind.padEnd(7)}  ${file}`)
  print(`\n${directory} does not match its manifest. \`reins update ${VERSION}\` reinstalls it.`)
}
