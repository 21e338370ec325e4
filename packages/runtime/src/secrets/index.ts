import type { Conversation } from '../conversation/conversation.ts'

/**
 * Returns display-safe descriptions of the kinds of secret in `text`. Detects the secrets that Reins stores and
 * well-known credential formats, but not a password that looks like an ordinary word.
 */
export async function detectSecrets(
  { ctx, project }: Pick<Conversation, 'ctx' | 'project'>,
  text: string,
): Promise<string[]> {
  const { scanForCredentials } = await import('./scan.ts')
  const storedSecrets = ctx.models.mask(project, text) === text ? [] : ['an API key that Reins stores']
  return [...new Set([...storedSecrets, ...(await scanForCredentials(text))])]
}
