export * from './output-style.ts'
export * from './rule.ts'
export * from './text.ts'
