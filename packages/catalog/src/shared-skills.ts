import { readFileSync } from 'node:fs'
import { isInside, resolveRealPath } from '@reins/base'
import type { Skill } from './definitions.ts'
import type { DefinitionDirectory } from './directories.ts'

/**
 * Removes each skill that a plugin also provides, as when a repository links its plugin to `.agents/skills`. The
 * removed name keeps working, because it is an alias of the plugin's skill.
 */
export function removeSharedSkills(skills: Skill[], directories: DefinitionDirectory[]): Skill[] {
  // The first skill with an alias is the one that the alias resolves to.
  const skillsByAlias = new Map<string, Skill>()
  for (const skill of skills) for (const alias of skill.aliases) skillsByAlias.getOrInsert(alias, skill)
  const isFromOtherTool = ({ file }: Skill): boolean =>
    directories.some(({ tool, scope, path }) => tool && scope === 'project' && isInside(path, file))
  return skills.filter((skill) => {
    const other = skillsByAlias.get(skill.name)
    if (skill.plugin || skill.scope === 'bundled' || !other?.plugin || other.description !== skill.description)
      return true
    if (resolveRealPath(skill.file) === resolveRealPath(other.file)) return false
    // An installed plugin has a copy in place of its symlink.
    return !isFromOtherTool(skill) || !readFileSync(skill.file).equals(readFileSync(other.file))
  })
}
