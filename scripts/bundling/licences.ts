import { readdirSync, readFileSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import type { RolldownOutput } from 'rolldown'
import { ROOT } from '../checkout.js'

/** Returns the licence of every package whose code is in the chunks or was `copied`, as those licences require. */
export function formatLicenceNotices(output: RolldownOutput['output'], copied: string[] = []): string {
  const directories = output
    .flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))
    .flatMap((id) => /^\/.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? [])
  const all = new Set([...directories, ...copied.map((path) => realpathSync(path))])
  return [...all].map(formatNotice).toSorted().join('\n\n')
}

/** Like `formatLicenceNotices`, for a build that ships the model catalog too. */
export function formatProgramNotices(output: RolldownOutput['output']): string {
  const catalogNotice = readFileSync(join(ROOT, 'packages/models/assets/model-catalog.LICENSE'), 'utf8')
  return `${formatLicenceNotices(output)}\n\n${catalogNotice}`
}

function formatNotice(directory: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'))
  const texts = readdirSync(directory)
    .filter((file) => /^(licen[cs]e|notice|copying)\b/i.test(file))
    .map((file) => readFileSync(join(directory, file), 'utf8').trim())
  return [`== ${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n')
}
