import type { Command } from '../commands/command.ts'
import { runDoctorChecks } from './doctor.ts'
import { formatDoctorReport } from './format-report.ts'

export const DOCTOR_COMMAND: Command = {
  name: 'doctor',
  description: 'Show what was loaded, repaired, disabled pending trust or is unsupported',
  run: async (_args, { ctx, project }) => ({
    kind: 'text',
    text: formatDoctorReport(await runDoctorChecks(ctx, project), project.paths.home),
  }),
}
