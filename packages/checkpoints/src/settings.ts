import { type Project, readEnv } from '@reins/config'

export function isCheckpointing({ settings, env }: Project): boolean {
  return settings.get('fileCheckpointingEnabled') && !readEnv(env, 'CLAUDE_CODE_DISABLE_FILE_CHECKPOINTING')
}
