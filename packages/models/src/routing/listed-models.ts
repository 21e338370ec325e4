import { join } from 'node:path'
import { editJsonFile, getErrorMessage, readVersionedJson } from '@reins/base'
import { createModelLimitsSchema, type ModelLimits, type Project } from '@reins/config'
import * as z from 'zod/mini'

const FORMAT_VERSION = 1
const StoredModelLists = z.record(z.string(), z.record(z.string(), createModelLimitsSchema()))

const getModelListPath = ({ paths }: Project): string => join(paths.reinsHome, 'models.json')

/** Reads the model list that each provider returned at its last refresh. */
export function readListedModels(project: Project): z.infer<typeof StoredModelLists> {
  try {
    const { providers } = readVersionedJson(getModelListPath(project), FORMAT_VERSION)
    return providers === undefined ? {} : (StoredModelLists.safeParse(providers).data ?? {})
  } catch (error) {
    project.report({
      kind: 'broken',
      message: getErrorMessage(error),
      fix: 'Delete it, and run `reins provider refresh`.',
    })
    return {}
  }
}

export async function saveListedModels(
  project: Project,
  provider: string,
  models: Record<string, ModelLimits>,
): Promise<void> {
  await editJsonFile(getModelListPath(project), () => {
    readVersionedJson(getModelListPath(project), FORMAT_VERSION)
    return [
      [['version'], FORMAT_VERSION],
      [['providers', provider], models],
    ]
  })
  project.reload()
}
