import { formatJson, type TemplateFiles } from './template.ts'

const formatMarkdown = (name: string, description: string, body: string): string =>
  `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`

const MCP_SERVER = `// A minimal MCP server over stdio. For a larger one, use the MCP SDK.
import { createInterface } from 'node:readline'

const handlers = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'example', version: '0.1.0' },
  }),
  ping: () => ({}),
  'tools/list': () => ({
    tools: [{ name: 'get_time', description: 'Returns the current time.', inputSchema: { type: 'object' } }],
  }),
  'tools/call': () => ({ content: [{ type: 'text', text: new Date().toISOString() }] }),
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  if (id === undefined) continue
  const handler = handlers[method]
  const response = handler ? { result: handler(params) } : { error: { code: -32601, message: 'Method not found' } }
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...response }))
}
`

/** The starter files for each value of `--with`. The names are Claude Code's, except for its unsupported `channel`. */
export const COMPONENT_FILES: Record<string, TemplateFiles> = {
  skills: {
    'skills/example/SKILL.md': formatMarkdown(
      'example',
      'Summarizes a file. Use it when the user asks for a summary.',
      'Read $ARGUMENTS, and summarize it in three sentences.',
    ),
  },
  agents: {
    'agents/example.md': formatMarkdown(
      'example',
      'Reviews a file for defects.',
      'Review the file that the task names. Report each defect with its line number.',
    ),
  },
  hooks: {
    'hooks/hooks.json': formatJson({
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'echo "Today is $(date +%F)."' }] }] },
    }),
  },
  mcp: {
    '.mcp.json': formatJson({
      mcpServers: { example: { command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/server.mjs'] } },
    }),
    'server.mjs': MCP_SERVER,
  },
  lsp: {
    '.lsp.json': formatJson({ go: { command: 'gopls', extensionToLanguage: { '.go': 'go' } } }),
  },
  'output-style': {
    'output-styles/example.md': formatMarkdown('example', 'Short answers.', 'Answer in at most three sentences.'),
  },
}

export const COMPONENT_NAMES = Object.keys(COMPONENT_FILES)
