export * from './edit.ts'
export * from './flags.ts'
export * from './inspect.ts'
export * from './presets.ts'
