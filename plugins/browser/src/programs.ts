import { type ExternalExecutable, statIfPresent } from '@reins/base'
import type { Project } from '@reins/core'

/** The version matches the `playwright` MCP preset. */
export const PLAYWRIGHT: ExternalExecutable = {
  name: 'playwright-mcp',
  install: 'npm install -g @playwright/mcp@0.0.88',
  mayBeInProject: true,
}

const BROWSER_EXECUTABLES = ['chromium', 'chromium-browser', 'google-chrome', 'microsoft-edge']
const MAC_APPS = ['Chromium', 'Google Chrome', 'Microsoft Edge']

export function findChromium(project: Project): ExternalExecutable {
  const install = process.platform === 'darwin' ? 'brew install --cask google-chrome' : 'sudo apt install chromium'
  return {
    name: BROWSER_EXECUTABLES.find((name) => project.findExecutable({ name, install })) ?? 'chromium',
    install,
  }
}

export const getBrowserPath = (project: Project): string =>
  MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`).find(statIfPresent) ??
  project.requireExecutable(findChromium(project))
