// Preloaded into the program. Logs each file system operation to KILL_POINT_LOG, and sends SIGKILL at the one that
// KILL_POINT names. For a write, a fraction of the bytes is written first, which simulates a short write.
const fs = require('node:fs')

const { openSync, readlinkSync, writeSync } = fs
const log = openSync(process.env.KILL_POINT_LOG, 'a')
const killPoint = JSON.parse(process.env.KILL_POINT ?? '{}')
let matchCount = 0

function isKillPoint(operation, target) {
  const path = typeof target === 'number' ? readlinkSync(`/proc/self/fd/${target}`) : String(target)
  const [, root, name] = /\/(?:reins-test-\w+|stored)\/(home|project)\/(?:.*\/)?(.*)/.exec(path) ?? []
  if (!root) return false
  const kind = `${operation} ${root} ${name.replace(/-?[\d.]*[\da-f-]{12,}|^\d+/g, '*')}`
  writeSync(log, `${kind}\n`)
  return kind === killPoint.kind && matchCount++ === killPoint.index
}

function interceptMethod(owner, method) {
  const original = owner[method]
  owner[method] = (target, ...rest) => {
    if (!isKillPoint(method.replace(/File|Sync/g, ''), method === 'symlinkSync' ? rest[0] : target))
      return original(target, ...rest)
    if (method === 'writeFileSync') {
      const bytes = Buffer.from(rest[0])
      original(target, bytes.subarray(0, bytes.length * killPoint.share), rest[1])
    }
    return process.kill(process.pid, 'SIGKILL')
  }
}

// `appendFileSync` goes through `writeFileSync`.
for (const method of ['writeFileSync', 'renameSync', 'truncateSync', 'chmodSync', 'symlinkSync', 'unlinkSync'])
  interceptMethod(fs, method)
for (const method of ['writeFile', 'open', 'link']) interceptMethod(fs.promises, method)
