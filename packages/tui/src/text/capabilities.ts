import { detectCapabilities, type TerminalCapabilities } from '@earendil-works/pi-tui'

/**
 * Reads the environment only. pi-tui's default probe for hyperlinks runs `tmux` from PATH and blocks the event loop.
 */
export const getTerminalCapabilities = (): TerminalCapabilities => detectCapabilities(() => false)
