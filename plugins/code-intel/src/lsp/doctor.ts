import type { Context } from '@deepseek-ai/cordis'
import type { DoctorContext } from '@reins/core'
import { BUILT_IN_SERVERS } from './catalog.ts'
import { findServerExecutable, formatInstallHint, listServers } from './locate.ts'

export function checkServers(ctx: Context, doctor: DoctorContext): void {
  const { project } = doctor
  const claimed = new Set<string>()
  for (const server of listServers({ ctx, project })) {
    const { name, packages } = server
    const extensions = Object.keys(server.extensionToLanguage).filter((extension) => !claimed.has(extension))
    for (const extension of extensions) claimed.add(extension)
    const file = findServerExecutable({ ctx, project }, server)
    const missing = packages
      ? `fetched on first use, after your approval`
      : `not installed. ${formatInstallHint(server)}`
    if (extensions.length > 0) {
      const state = file ? !project.trusted && 'disabled until the project is trusted' : missing
      const detail = [extensions.join(' '), state].filter(Boolean).join(': ')
      doctor.addFinding({ topic: 'Language servers', name, file, detail })
    } else if (!BUILT_IN_SERVERS.includes(server)) {
      project.report({
        kind: 'ignored',
        message: `The language server "${name}" never starts: earlier servers handle all its file extensions.`,
      })
    }
  }
}
