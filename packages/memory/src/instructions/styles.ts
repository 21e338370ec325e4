import { join } from 'node:path'
import { escapeReminderTags, getMarkdownStem, readMarkdown, UserError } from '@reins/base'
import { createConfinedWalk, findFilesRecursively, listPluginDefinitionPaths, type WalkEntry } from '@reins/catalog'
import { type OutputStyle, parseOutputStyle } from '@reins/compat/instructions'
import { editSettings, getSourceLocation, type Project } from '@reins/config'
import type { Command, CommandResult, Conversation, Inventory } from '@reins/runtime'
import { BUILT_IN_STYLES, DEFAULT_STYLE } from './built-in-styles.ts'

type FoundStyle = OutputStyle & { file?: string }

type StyleContext = Pick<Conversation, 'ctx' | 'project'>

const styleReminders = new WeakMap<Conversation, string>()

/** Returns the style that a plugin forces, or else the one that the settings select. */
export async function resolveActiveStyle(context: StyleContext): Promise<FoundStyle> {
  const { project } = context
  const forced = (await loadPluginStyles(context)).find(({ isForced }) => isForced)
  const setting = project.settings.listValues('outputStyle').at(-1)
  if (forced || !setting?.value) return forced ?? DEFAULT_STYLE
  const styles = await loadAllStyles(context)
  const style = findStyle(styles, setting.value)
  if (!style && !project.options.bare) {
    project.report({
      kind: 'broken',
      ...getSourceLocation(setting.layer, ['outputStyle']),
      message: formatUnknownStyle(setting.value, styles),
    })
  }
  return style ?? DEFAULT_STYLE
}

export async function applyStyle(conversation: Conversation): Promise<void> {
  const { systemPrompt, parent } = conversation
  if (parent || systemPrompt.isReplaced) return
  const { text, keepsCodingInstructions } = await resolveActiveStyle(conversation)
  systemPrompt.set('style', text)
  if (!keepsCodingInstructions) systemPrompt.set('engineering', undefined)
}

/**
 * A style that was selected after the conversation opened is not in its system prompt, so a compaction would lose it.
 */
export function reinjectStyle(conversation: Conversation): void {
  const reminder = styleReminders.get(conversation)
  if (reminder) conversation.remind(reminder)
}

export async function addStylesToInventory(conversation: Conversation, inventory: Inventory): Promise<void> {
  const getStyleId = (style: OutputStyle): string => (style === DEFAULT_STYLE ? 'default' : style.name)
  inventory.output_style = getStyleId(await resolveActiveStyle(conversation))
  inventory.available_output_styles = (await loadAllStyles(conversation)).map(getStyleId)
}

export const outputStyleCommand: Command = {
  name: 'output-style',
  description: 'Choose how the model answers',
  hint: '[style]',
  async run(name, conversation) {
    const styles = await loadAllStyles(conversation)
    if (name) {
      const style = findStyle(styles, name)
      if (!style) throw new UserError('no-style', formatUnknownStyle(name, styles))
      return selectStyle(conversation, style)
    }
    const current = await resolveActiveStyle(conversation)
    const items = styles.map((style) => ({
      label: style.name,
      detail: style.description,
      current: style.name === current.name,
      choose: () => selectStyle(conversation, style),
    }))
    return { kind: 'picker', title: 'Output style', items }
  },
}

async function selectStyle(conversation: Conversation, { name, text }: OutputStyle): Promise<CommandResult> {
  const { project } = conversation
  await editSettings(project, project.listConfigDirectories().length > 0 ? 'local' : 'user', () => [
    [['outputStyle'], name],
  ])
  // Sent as a reminder, since rewriting the system prompt would invalidate the provider's prompt cache.
  styleReminders.set(
    conversation,
    escapeReminderTags(`The user chose the output style ${name}. It replaces any earlier one.\n${text}`.trim()),
  )
  reinjectStyle(conversation)
  return { kind: 'text', text: `The output style is now ${name}.` }
}

async function loadAllStyles(context: StyleContext): Promise<FoundStyle[]> {
  const { project } = context
  const customStyles = await readStyles(project, project.options.bare ? [] : listStyleFiles(project))
  const styles = [...BUILT_IN_STYLES, ...(await loadPluginStyles(context)), ...customStyles]
  return [...new Map(styles.map((style) => [style.name.toLowerCase(), style])).values()]
}

async function loadPluginStyles({ ctx, project }: StyleContext): Promise<FoundStyle[]> {
  const styles: FoundStyle[] = []
  for (const { name, outputStyles } of listPluginDefinitionPaths(ctx, project)) {
    const files = outputStyles.flatMap((path) => findFilesRecursively(path, '.md', project))
    for (const style of await readStyles(project, files)) styles.push({ ...style, name: `${name}:${style.name}` })
  }
  return styles
}

async function readStyles({ report }: Project, files: WalkEntry[]): Promise<FoundStyle[]> {
  const styles: FoundStyle[] = []
  for (const { path: file } of files) {
    const text = readMarkdown(file, report)
    const style = text && (await parseOutputStyle(text, getMarkdownStem(file), (each) => report({ file, ...each })))
    if (style) styles.push({ ...style, file })
  }
  return styles
}

/** In ascending precedence. */
function listStyleFiles(project: Project): WalkEntry[] {
  const { paths, options, root, trusted, report } = project
  const { settingSources = ['user', 'project'] } = options
  const walk = createConfinedWalk(project, trusted ? undefined : root)
  return [
    ...(settingSources.includes('user')
      ? findFilesRecursively(join(paths.claudeHome, 'output-styles'), '.md', { report })
      : []),
    ...(settingSources.includes('project') ? project.listConfigDirectories() : []).flatMap((directory) =>
      findFilesRecursively(join(directory, '.claude/output-styles'), '.md', walk),
    ),
    ...findFilesRecursively(join(paths.managed, '.claude/output-styles'), '.md', { report }),
  ]
}

function findStyle(styles: FoundStyle[], name: string): FoundStyle | undefined {
  return (
    styles.find((style) => style.name.toLowerCase() === name.toLowerCase()) ??
    styles.findLast(({ file }) => file && getMarkdownStem(file) === name)
  )
}

function formatUnknownStyle(name: string, styles: OutputStyle[]): string {
  return `Unknown output style "${name}". Choose one of: ${styles.map((style) => style.name).join(', ')}.`
}
