import { MANIFEST_FILE } from '@reins/compat/plugins'
import { PATCH_FILE } from '../load/plugin.ts'
import { TYPES_DIRECTORY } from './declarations.ts'

/** The text of each file, by its path in the plugin. */
export type TemplateFiles = Record<string, string>

interface TemplateManifest {
  /** Satisfies `isValidPluginName`, so it needs no escaping. */
  name: string
  description: string
  author: { name: string; email: string | undefined } | undefined
}

export const formatJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`

/**
 * Returns `MyPluginGreet` for `my-plugin`, so that two scaffolded plugins do not collide. Providers allow 64
 * characters.
 */
export function createToolName(pluginName: string): string {
  const words = pluginName.split(/[._-]+/).map((word) => word.charAt(0).toUpperCase() + word.slice(1))
  return `${words
    .join('')
    .replace(/^(?=\d)/, '_')
    .slice(0, 59)}Greet`
}

export function createTemplateFiles({ name, description, author }: TemplateManifest): TemplateFiles {
  return {
    [MANIFEST_FILE]: formatJson({ name, version: '0.1.0', description, author }),
    [PATCH_FILE]: `- insert:\n    - { id: '${name}', name: ./index.ts, config: { greeting: Hello } }\n`,
    'index.ts': createModule(name),
    'package.json': formatJson({
      private: true,
      type: 'module',
      scripts: { check: 'tsc' },
      devDependencies: { '@types/node': '^26', typescript: '^7' },
    }),
    'tsconfig.json': formatJson({
      extends: `./${TYPES_DIRECTORY}/tsconfig.json`,
      compilerOptions: {
        target: 'esnext',
        module: 'nodenext',
        lib: ['esnext'],
        types: ['node'],
        strict: true,
        noEmit: true,
        allowImportingTsExtensions: true,
        erasableSyntaxOnly: true,
        verbatimModuleSyntax: true,
        skipLibCheck: true,
      },
    }),
    '.gitignore': `node_modules/
# Installing a plugin runs \`npm ci\` if it has a lock file. Commit it only once the plugin has runtime dependencies.
package-lock.json
`,
  }
}

const createModule = (name: string): string => `import { type Context, defineTool, registerTools } from '@reins/core'

/** The \`config\` of this module's entry in ${PATCH_FILE}. */
interface Config {
  greeting: string
}

/** The services that \`apply\` uses. */
export const inject = ['tools', 'slashCommands']

export function apply(ctx: Context, { greeting }: Config): void {
  const greetTool = defineTool({
    name: '${createToolName(name)}',
    description: 'Greets a person by name.',
    parameters: {
      name: { type: 'string', required: true, description: 'The name of the person.' },
    },
    // What a call would read, write or run. Permission rules are applied to this.
    access: () => ({ kind: 'none' }),
    summary: (input) => input.name,
    run: ({ input }) => ({ content: \`\${greeting}, \${input.name}!\` }),
  })
  registerTools(ctx, greetTool)

  ctx.slashCommands.register({
    name: '${name}:greet',
    description: 'Print a greeting',
    hint: '[name]',
    run: (args) => ({ kind: 'text', text: \`\${greeting}, \${args || 'world'}!\` }),
  })
}
`
