import type { OutputStyle } from '@reins/compat/instructions'

const EXPLANATORY_INSTRUCTIONS =
  'The user wants to understand the work, not only to have it done. Around each change that involved a choice, add a short note headed "Insight": why this way, what else was possible, and how it fits this codebase. Skip what any textbook says. The notes belong in your replies, never in the code.'

const createBuiltInStyle = (name: string, description: string, text: string): OutputStyle => ({
  name,
  description,
  text,
  keepsCodingInstructions: true,
})

export const DEFAULT_STYLE = createBuiltInStyle('Default', 'Does the work and reports plainly', '')

export const BUILT_IN_STYLES = [
  DEFAULT_STYLE,
  createBuiltInStyle(
    'Concise',
    'Gives the result first, in few words',
    'Open with the result. Leave out preamble, running commentary and recaps. Work as thoroughly as ever, and answer in full when asked to explain. Never shorten an error report, a security warning or a question about something destructive.',
  ),
  createBuiltInStyle(
    'Proactive',
    'Acts at once, on reasonable assumptions',
    'Start at once rather than offering a plan. Settle routine questions yourself, and list your assumptions at the end. Stop to ask only before a step that cannot be undone or that reaches beyond the project.',
  ),
  createBuiltInStyle('Explanatory', 'Explains its choices as it works', EXPLANATORY_INSTRUCTIONS),
  createBuiltInStyle(
    'Learning',
    'Explains, and leaves small pieces for you to write',
    `${EXPLANATORY_INSTRUCTIONS}\n\nThe user also learns by doing. When the task has a small piece with a real decision in it, write all that surrounds it and mark the gap with one TODO(human) comment. Say where it is, what it must do and what to weigh, then end your turn. Review what they write before you go on. Do the routine parts yourself.`,
  ),
]
