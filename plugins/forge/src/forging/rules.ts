export const MAX_SOURCE_BYTES: number = 32 * 1024

export const ALLOWED_NODE_MODULES = ['node:crypto', 'node:fs', 'node:fs/promises', 'node:path', 'node:url']

export const ALLOWED_CORE_IMPORTS = [
  'defineTool',
  'registerTools',
  'runProcess',
  'childEnvironment',
  'readText',
  'resolvePath',
  'stateFor',
  'UserError',
]
