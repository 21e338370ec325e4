import { createInternalEnvironment, type Workspace } from '../process/find-executable.ts'
import type { Environment } from '../util/environment.ts'

/** Set when Reins runs under a git hook or alias. They would redirect every git command to that checkout. */
const GIT_LOCATION_VARIABLE = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|CONFIG_PARAMETERS)$/

/** Returns an environment in which git uses the repository of its working directory. */
export function createGitEnvironment(project: Workspace, env: Environment = project.env): Environment {
  const variables = Object.entries(createInternalEnvironment(project, env))
  return Object.fromEntries(
    variables.filter(([name, value]) => value !== undefined && !GIT_LOCATION_VARIABLE.test(name)),
  )
}
