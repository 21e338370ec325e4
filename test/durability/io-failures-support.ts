import { mockToolCall } from '@reins/testkit'

export const SKIP_PERMISSIONS = ['--dangerously-skip-permissions']
export const mockWriteCall = (file_path, content = 'text') => mockToolCall('Write', { file_path, content })
