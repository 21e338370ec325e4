import { PERMISSION_MODES, type SettingSource, splitWords } from '@reins/config'
import { type Command, InvalidArgumentError, Option } from 'commander'

const SOURCES: SettingSource[] = ['user', 'project', 'local']
const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max']

const createOption = (flags: string, description: string): Option => new Option(flags, description)

/** The options that configure a project. Subcommands that load a project accept them too. */
export const createProjectFlags = (): Record<string, Option[]> => ({
  'Settings:': [
    createOption('--settings <file-or-json>', 'load additional settings from a file or JSON'),
    createOption('--setting-sources <list>', 'settings to load: user, project, local').argParser(parseSettingSources),
    createOption('--trust-project', 'trust this project for one run'),
    createOption('--bare', 'skip discovery of instructions, hooks, skills, plugins and MCP servers'),
    createOption('--safe-mode', 'like --bare, and disable all third-party plugins and patches'),
    createOption('--plugin-dir <dir>', 'load a plugin for this run (repeatable)').argParser(collectValues),
    createOption('--mcp-config <files-or-json...>', 'load MCP servers from files or JSON'),
    createOption('--strict-mcp-config', 'use only the servers from --mcp-config'),
    createOption('--profile <name>', 'profile to boot'),
    createOption('--patch <file>', 'apply a patch file (repeatable)').argParser(collectValues),
  ],
  'Permissions:': [
    createOption('--allowed-tools, --allowedTools <rules...>', 'tools to allow without prompting'),
    createOption('--disallowed-tools, --disallowedTools <rules...>', 'tools to deny'),
    createOption('--tools <names...>', 'available tools; "" for none'),
    createOption('--add-dir <dirs...>', 'additional working directories'),
    createOption('--permission-mode <mode>', 'initial permission mode').choices([...PERMISSION_MODES, 'manual']),
    createOption('--dangerously-skip-permissions', 'start in bypassPermissions mode'),
    createOption('--allow-dangerously-skip-permissions', 'allow switching to bypassPermissions mode'),
  ],
  'Model:': [
    createOption('--model <name>', 'model alias (opus, sonnet, haiku) or full name'),
    createOption('--fallback-model <names>', 'models to use when the main model is overloaded'),
    createOption('--effort <level>', 'reasoning effort').choices(EFFORTS),
    createOption('--betas <names...>', 'beta headers to send'),
  ],
})

export const createRunFlags = (): Record<string, Option[]> => ({
  'Conversation:': [
    createOption('-c, --continue', 'continue the most recent conversation in this directory').conflicts('resume'),
    createOption('-r, --resume [id-or-name]', 'resume a saved conversation'),
    createOption('--from-claude', "continue Claude Code's most recent conversation in this directory").conflicts([
      'continue',
      'resume',
    ]),
    createOption('--fork-session', 'resume under a new session ID, leaving the original unchanged'),
    createOption('--rewind-files <uuid>', 'restore files to their state before this message and exit').hideHelp(),
    createOption('--session-id <uuid>', 'use this session ID'),
    createOption('-n, --name <name>', 'name the conversation'),
    createOption('--no-session-persistence', 'do not save the conversation'),
    createOption('--system-prompt <text>', 'replace the system prompt').conflicts('systemPromptFile'),
    createOption('--system-prompt-file <file>', 'load the system prompt from a file'),
    createOption('--append-system-prompt <text>', 'append text to the system prompt'),
    createOption('--append-system-prompt-file <file>', 'append a file to the system prompt'),
    createOption(
      '--exclude-dynamic-system-prompt-sections',
      'send the working directory, date and git status as a message',
    ),
    createOption('--autocompact <auto|tokens>', 'auto-compact threshold, e.g. 500k'),
    createOption('--disable-slash-commands', 'disable skills and slash commands'),
    createOption('--no-chrome', 'ignored: Reins has no Chrome integration').hideHelp(),
    // Options that the Agent SDK passes.
    createOption('--await-initialize', 'ignored: Reins always waits for initialize').hideHelp(),
    createOption('--thinking <mode>', 'extended thinking mode').choices(['adaptive', 'enabled', 'disabled']).hideHelp(),
    createOption('--max-thinking-tokens <count>', 'thinking token budget').argParser(createIntegerParser(0)).hideHelp(),
    createOption('--thinking-display <kind>', 'how thinking is returned').choices(['summarized', 'omitted']).hideHelp(),
    createOption(
      '--resume-session-at <uuid>',
      'with --resume, drop everything after this assistant message',
    ).hideHelp(),
    createOption('--permission-prompts <who>', 'who answers permission prompts').choices(['host', 'none']).hideHelp(),
  ],
  'Agents and worktrees:': [
    createOption('--agent <name>', 'run the conversation as this agent'),
    createOption('--agents <json>', 'define agents for this run'),
    createOption('--append-subagent-system-prompt <text>', "append to every subagent's system prompt"),
    createOption('-w, --worktree [name]', 'run in a git worktree'),
  ],
  'Print mode:': [
    createOption('-p, --print', 'print the response and exit'),
    createOption('--output-format <format>', 'output format').choices(['text', 'json', 'stream-json']),
    createOption('--input-format <format>', 'input format').choices(['text', 'stream-json']),
    createOption('--max-turns <count>', 'maximum number of model requests').argParser(createIntegerParser(1)),
    createOption('--max-budget-usd <amount>', 'maximum cost in US dollars').argParser(parsePositiveNumber),
    createOption('--json-schema <json>', 'JSON Schema for structured output'),
    createOption('--permission-prompt-tool <tool>', 'MCP tool that handles permission prompts, or "stdio"'),
    createOption('--include-partial-messages', 'stream partial message chunks'),
    createOption('--include-hook-events', 'stream hook lifecycle events'),
    createOption('--forward-subagent-text', 'stream subagent text as well as tool calls'),
    createOption('--replay-user-messages', 'echo user messages from stdin to stdout'),
    createOption('--init', 'run the Setup hooks for "init" first').conflicts('maintenance'),
    createOption('--maintenance', 'run the Setup hooks for "maintenance" first'),
    createOption('--init-only', 'run the Setup and SessionStart hooks, and exit').conflicts('maintenance'),
  ],
  'Debugging:': [
    createOption('--verbose', 'show progress on stderr, even if it is not a TTY'),
    createOption('--debug [kinds]', 'log all events, or only these kinds, to ~/.reins/debug'),
    createOption('--debug-file <file>', 'write the debug log to this file'),
    createOption('--dump-config', 'print the plugin configuration with all patches applied').conflicts(
      'dumpDefaultConfig',
    ),
    createOption('--dump-default-config', 'print the plugin configuration without user patches'),
  ],
})

export function addFlags(command: Command, groups: Record<string, Option[]>): void {
  for (const [heading, options] of Object.entries(groups)) {
    for (const option of options) command.addOption(option.helpGroup(heading))
  }
}

const collectValues = (value: string, previous: string[] = []): string[] => [...previous, value]

function parseSettingSources(list: string): SettingSource[] {
  return splitWords([list]).map((word) => {
    const source = SOURCES.find((other) => other === word)
    if (!source) throw new InvalidArgumentError(`Allowed sources are ${SOURCES.join(', ')}.`)
    return source
  })
}

function createIntegerParser(minimum: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= minimum) return Number(value)
    throw new InvalidArgumentError(`Expected an integer of at least ${minimum}.`)
  }
}

function parsePositiveNumber(value: string): number {
  if (Number.isFinite(Number(value)) && Number(value) > 0) return Number(value)
  throw new InvalidArgumentError('Expected a number greater than 0.')
}
