export type { OutputStore } from './outputs/service.ts'
export { saveOutput } from './outputs/store.ts'
export { canRetrieveOutputs } from './outputs/tool.ts'
