import { lintSource } from '@secretlint/core'
import { rules as preset } from '@secretlint/secretlint-rule-preset-recommend'

/** Matches many model providers' API keys; secretlint covers only some of them. */
const MODEL_KEY = /\bsk-(?=[\w-]{0,200}\d)(?:[a-z\d]+-){0,3}[A-Za-z\d_]{24}/

export async function scanForCredentials(content: string): Promise<string[]> {
  // Omit the comment filter rule, which would let a comment in `content` disable the scan.
  const rules = preset
    .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
    .map((rule) => ({ id: rule.meta.id, rule }))
  const { messages } = await lintSource({
    source: { content, filePath: 'text.md', ext: '.md', contentType: 'text' },
    options: { config: { rules }, noPhysicFilePath: true },
  })
  const kinds = messages.map(({ ruleId }) => `a credential (${ruleId.replace('@secretlint/secretlint-rule-', '')})`)
  return kinds.length === 0 && MODEL_KEY.test(content) ? ['an API key'] : kinds
}
