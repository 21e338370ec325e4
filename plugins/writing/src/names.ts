export const TASKS = ['write', 'review', 'edit'] as const
export const LANGUAGES = ['en', 'zh'] as const
export const GENRES = ['tutorial', 'analysis', 'opinion'] as const

export const RUN_FILE = 'run.json'

/** The run files that the check depends on or writes. */
export const PROTECTED_FILE = /\.writing\/(?:run\.json|original-\d+\.md|preservation-\d+\.txt)$/i
