/** Starts a reminder that contains an instruction file. It captures the path and the label. */
export const HEADING = /^Instructions in (.+) \(([^()\n]+)\):\n\n/

/** Returns undefined for a reminder that contains no instructions. */
export const parseInstructionPath = (reminder: string): string | undefined => HEADING.exec(reminder)?.[1]
