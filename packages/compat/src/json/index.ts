export * from './lines.ts'
export * from './model-reply.ts'
export * from './parse.ts'
export * from './values.ts'
