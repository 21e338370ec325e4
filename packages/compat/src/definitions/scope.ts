export type DefinitionScope = 'managed' | 'flag' | 'user' | 'project' | 'added' | 'plugin' | 'bundled'
