import { getErrorMessage } from '@reins/base'
import type { Capability, Conversation, Project } from '@reins/core'
import { shortenDigest } from '../storage.ts'
import { getSourcePath, listForgedNames, listRevisions, type Revision } from './store.ts'
import { getPluginHost } from './plugin-host.ts'

export const COLUMNS = ['Plugin', 'Digest', 'Forged', 'Loads', 'Calls', 'State', 'Purpose']
export const NONE_FORGED = 'No plugin has been forged.'

export const isLoaded = (conversation: Conversation, { name, digest }: Revision): boolean =>
  getPluginHost(conversation)
    .listLoaded(conversation)
    .some((loaded) => loaded.name === name && loaded.digest === digest)

export function listRevisionRows(conversation: Conversation): string[][] {
  const { project } = conversation
  return listForgedNames(project)
    .flatMap((name) => listRevisions(project, name))
    .map((revision) => [
      `${revision.name}@${revision.number}`,
      shortenDigest(revision.digest),
      revision.createdAt.slice(0, 10),
      String(revision.loads),
      String(revision.calls),
      isLoaded(conversation, revision) ? 'loaded' : 'stored',
      revision.description,
    ])
}

export function listForgedCapabilities(conversation: Conversation): Capability[] {
  const { project } = conversation
  return listForgedNames(project).flatMap((name) => {
    const revisions = tryListRevisions(project, name)
    const loaded = revisions.find((entry) => isLoaded(conversation, entry))
    const revision = loaded ?? revisions.at(-1)
    if (!revision) return []
    const { tools, commands } = revision.observed
    const use = [...tools, ...commands.map((command) => `/${command}`)].join(', ')
    return {
      ref: `forged:${name}`,
      name,
      description: revision.description,
      state: loaded ? 'active' : 'stored',
      source: getSourcePath(project, revision.digest),
      next: loaded ? (use ? `Use ${use}` : 'Nothing') : `plugin_forge ${JSON.stringify({ action: 'load', name })}`,
    }
  })
}

/** One corrupt file must not break every search. */
function tryListRevisions(project: Project, name: string): Revision[] {
  try {
    return listRevisions(project, name)
  } catch (error) {
    project.report({ kind: 'broken', message: getErrorMessage(error) })
    return []
  }
}
