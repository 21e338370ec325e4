import type { ActivePlugin } from '@reins/core'

export type Server = ActivePlugin['languageServers'][number] & {
  /** The npm packages that provide the command, with pinned versions. */
  packages?: string[]
  /** The install command to show the user, for a server that is not on npm. */
  install?: string
}

const defineServer = (name: string, languages: Record<string, string>, overrides: Partial<Server> = {}): Server => ({
  name,
  command: name,
  args: overrides.packages ? ['--stdio'] : [],
  env: {},
  restartOnCrash: true,
  diagnostics: true,
  extensionToLanguage: Object.fromEntries(
    Object.entries(languages).flatMap(([id, list]) => list.split(' ').map((extension) => [`.${extension}`, id])),
  ),
  ...overrides,
})

const getVsCodeServerOptions = (name: string): Partial<Server> => ({
  command: `vscode-${name}-language-server`,
  packages: ['vscode-langservers-extracted@4.10.0'],
})

/** The options prevent each server from downloading types or schemas automatically. */
export const BUILT_IN_SERVERS: Server[] = [
  defineServer(
    'typescript',
    { typescript: 'ts mts cts', typescriptreact: 'tsx', javascript: 'js mjs cjs', javascriptreact: 'jsx' },
    {
      command: 'typescript-language-server',
      packages: ['typescript-language-server@6.1.0', 'typescript@6.0.3'],
      initializationOptions: {
        disableAutomaticTypingAcquisition: true,
        // The syntax server would return single-file results while the project is still loading.
        tsserver: { useSyntaxServer: 'never' },
      },
    },
  ),
  defineServer('pyright', { python: 'py pyi' }, { command: 'pyright-langserver', packages: ['pyright@1.1.414'] }),
  defineServer(
    'json',
    { json: 'json', jsonc: 'jsonc' },
    {
      ...getVsCodeServerOptions('json'),
      initializationOptions: { handledSchemaProtocols: [] },
      settings: { json: { validate: { enable: true } } },
    },
  ),
  defineServer('html', { html: 'html htm' }, getVsCodeServerOptions('html')),
  defineServer('css', { css: 'css', scss: 'scss', less: 'less' }, getVsCodeServerOptions('css')),
  defineServer(
    'yaml',
    { yaml: 'yaml yml' },
    {
      command: 'yaml-language-server',
      packages: ['yaml-language-server@2.0.0'],
      settings: { yaml: { validate: true, hover: true, schemaStore: { enable: false } } },
    },
  ),
  defineServer('rust-analyzer', { rust: 'rs' }, { install: 'rustup component add rust-analyzer' }),
  defineServer('gopls', { go: 'go' }, { install: 'go install golang.org/x/tools/gopls@latest' }),
  defineServer(
    'clangd',
    { c: 'c h', cpp: 'cc cpp cxx hh hpp hxx' },
    { install: process.platform === 'darwin' ? 'xcode-select --install' : 'sudo apt install clangd' },
  ),
  defineServer(
    'sourcekit-lsp',
    { swift: 'swift' },
    { install: process.platform === 'darwin' ? 'xcode-select --install' : 'swiftly install latest' },
  ),
]
