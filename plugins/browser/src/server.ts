import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Project } from '@reins/core'
import { getBrowserPath, PLAYWRIGHT } from './programs.ts'
import type { ProxyLogin } from './proxy.ts'

/** An allowlist, because other tools can act outside the browser, as `browser_run_code_unsafe` does. */
const ALLOWED_TOOLS = `click close console_messages drag drop emulate_media evaluate file_upload fill_form find handle_dialog hover
navigate navigate_back network_request network_requests press_key resize select_option snapshot tabs take_screenshot type
wait_for`

const CHROMIUM_FLAGS = [
  // UDP would bypass the proxy.
  '--disable-quic',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  // Playwright disables metrics, crash reports, updates and sync, but not these.
  '--disable-domain-reliability',
  '--no-pings',
]

export interface LaunchOptions {
  /** The directory for config.json. Screenshots and downloads go to `outputDirectory`. */
  configDirectory: string
  outputDirectory: string
  proxy: ProxyLogin
  profile: string | undefined
}

/** Writes Playwright's configuration file and returns the definition of its MCP server. */
export function createServerConfig(
  project: Project,
  { configDirectory, outputDirectory, proxy, profile }: LaunchOptions,
): object {
  const command = project.requireExecutable(PLAYWRIGHT)
  const launchOptions = {
    executablePath: getBrowserPath(project),
    headless: profile === undefined || (process.platform === 'linux' && !project.env['DISPLAY']),
    // Chromium will not start as root with its sandbox on.
    chromiumSandbox: process.getuid?.() !== 0,
    proxy: { ...proxy, bypass: '<-loopback>' },
    args: CHROMIUM_FLAGS,
  }
  const browser = { browserName: 'chromium', isolated: profile === undefined, userDataDir: profile, launchOptions }
  const file = join(configDirectory, 'config.json')
  const config = { browser, outputDir: outputDirectory, filePaths: 'absolute', webmcp: false }
  writeFileSync(file, JSON.stringify(config), { mode: 0o600 })
  // These environment variables override the configuration and could select another profile or proxy.
  const overrides = Object.keys(project.env).filter((name) => name.startsWith('PLAYWRIGHT_'))
  return {
    command,
    args: ['--config', file],
    env: Object.fromEntries(overrides.map((name) => [name, ''])),
    enabledTools: ALLOWED_TOOLS.split(/\s/).map((tool) => `browser_${tool}`),
  }
}
