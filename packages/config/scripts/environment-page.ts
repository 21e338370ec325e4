import { formatCode, renderPage } from './markdown.ts'
import { loadEnvTopics } from './topics.ts'

const INTRODUCTION = `# Environment variables

Set them in your shell, or under \`env\` in a [settings file](../settings.md) unless they are marked "shell only".
\`=1\` also accepts \`true\`, \`yes\` and \`on\`, and \`=0\` accepts \`false\`, \`no\` and \`off\`. An invalid number is ignored.`

export function renderEnvironmentPage(): string {
  return renderPage(INTRODUCTION, ['Variable', 'Default', 'Description'], loadEnvTopics(), (entry) => {
    const description = entry.shellOnly ? `${entry.description}. Shell only` : entry.description
    // A boolean's description gives the effect of the value that is not its default.
    if (entry.type === 'boolean') return [formatCode(`${entry.name}=${entry.default ? 0 : 1}`), '', description]
    return [formatCode(entry.name), entry.default === undefined ? '' : formatCode(entry.default), description]
  })
}
