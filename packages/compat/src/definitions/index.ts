export * from './agent.ts'
export * from './skill.ts'
export * from './template.ts'
export type { DefinitionScope } from './scope.ts'
