export * from './entry.ts'
export type * from './message.ts'
export * from './thread.ts'
