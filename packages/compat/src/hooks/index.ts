export * from './events.ts'
export * from './handler.ts'
