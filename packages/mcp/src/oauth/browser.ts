import { spawn } from 'node:child_process'
import type { Environment } from '@reins/base'

/** Tries to open `rawUrl` in a browser. Callers always display the URL too, so a failure is ignored. */
export function openInBrowser(rawUrl: string, env: Environment): void {
  const url = URL.parse(rawUrl)
  const desktop = process.platform === 'darwin' ? 'open' : (env['DISPLAY'] || env['WAYLAND_DISPLAY']) && 'xdg-open'
  const opener = env['BROWSER'] || desktop
  // Any other scheme would launch the application that is registered for it.
  if (!opener || !url || !/^https?:$/.test(url.protocol)) return
  spawn(opener, [url.href], { env, cwd: '/', detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref()
}
