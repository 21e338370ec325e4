import { basename } from 'node:path'
import { formatCount } from '@reins/base'
import { estimateTokens } from '@reins/catalog'
import { readEnv } from '@reins/config'
import { readAutoMemory } from './auto-memory.ts'
import type { InstructionScanner } from './scanner.ts'

interface InventoryItem {
  name: string
  file: string
  detail: string
}

const formatSize = (text: string): string => `about ${formatCount(estimateTokens(text), 'token')}`

/** Lists which files load and when, for `reins doctor` and `/instructions`. Subdirectories are not searched. */
export async function listInstructionFiles(scanner: InstructionScanner): Promise<InventoryItem[]> {
  const { project } = scanner
  if (readEnv(project.env, 'CLAUDE_CODE_DISABLE_CLAUDE_MDS')) return []
  const instructions = [
    ...(await scanner.scanStartup()),
    ...(await scanner.reader.expandImports([...scanner.pendingRules])),
  ]
  const memory = readAutoMemory(project)
  return [
    ...instructions
      .filter(({ text }) => text)
      .map(({ file, scope, text, globs, parent }) => {
        const loadCondition = parent ? `with ${basename(parent)}` : globs ? `for ${globs.join(', ')}` : 'at the start'
        return { name: scope.toLowerCase(), file, detail: `${loadCondition}, ${formatSize(text)}` }
      }),
    ...(memory ? [{ name: 'auto memory', file: memory.file, detail: `at the start, ${formatSize(memory.text)}` }] : []),
  ]
}
