const LEGACY_NAMES = new Map([
  ['Task', 'Agent'],
  ['MultiEdit', 'Edit'],
  ['LS', 'Glob'],
  ['NotebookRead', 'Read'],
  ['BashOutput', 'TaskOutput'],
  ['KillShell', 'TaskStop'],
  ['KillBash', 'TaskStop'],
])

/** Claude Code's tools. A rule for one that Reins lacks is not a typo. */
const KNOWN_TOOLS = `Agent AskUserQuestion Bash Cd CronCreate CronDelete CronList Edit EnterPlanMode EnterWorktree ExitPlanMode
  ExitWorktree Glob Grep ListMcpResourcesTool LSP Monitor NotebookEdit PowerShell Read ReadMcpResourceTool SendMessage Skill
  Sleep SlashCommand TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch WebFetch WebSearch Workflow Write
  apply_patch`

export function findToolIgnoringCase(name: string): string | undefined {
  return KNOWN_TOOLS.split(/\s+/).find((tool) => tool.toLowerCase() === name.toLowerCase())
}

/** Maps a legacy tool name to the current one. */
export function toCanonicalToolName(name: string): string {
  return LEGACY_NAMES.get(name) ?? name
}

/** Splits `Read, Bash(make test *) Grep` at the commas and spaces outside parentheses. */
export function splitToolList(list: string | readonly string[]): string[] {
  if (typeof list !== 'string') return list.flatMap((entry) => splitToolList(entry))
  const entries: string[] = []
  let [start, depth] = [0, 0]
  for (const { 0: mark, index } of list.matchAll(/\\.|[(),\s]/g)) {
    if (mark === '(') depth++
    else if (mark === ')') depth = Math.max(0, depth - 1)
    else if (depth === 0 && mark.length === 1) {
      entries.push(list.slice(start, index))
      start = index + 1
    }
  }
  return [...entries, list.slice(start)].filter(Boolean)
}
