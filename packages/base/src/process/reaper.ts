import { spawn } from 'node:child_process'
import type { EventEmitter } from 'node:events'
import type { Socket } from 'node:net'
import type { Writable } from 'node:stream'
import { KILL_TREES_SCRIPT } from './kill-tree.ts'
import { tryPosixSpawn } from './posix-spawn.ts'

// Tracks process trees and kills them when its stdin closes, which happens however Reins exits, including `kill -9`.
const REAPER_SCRIPT = `exec >/dev/null 2>&1
${KILL_TREES_SCRIPT}
leaders=' '
while read -r verb leader; do
  case $verb:$leaders in
    add:*) leaders="$leaders$leader " ;;
    drop:*" $leader "*) leaders="\${leaders%% $leader *} \${leaders#* $leader }" ;;
  esac
done
[ "$leaders" = ' ' ] || end_trees $leaders`

let reaper: Writable | undefined

/** Kills the tree of a `detached` process if Reins exits first. Call the returned function once the tree has exited. */
export function reapOnExit(leader: number): () => void {
  const input = (reaper ??= startReaper())
  input.write(`add ${leader}\n`)
  return () => void input.write(`drop ${leader}\n`)
}

function startReaper(): Writable {
  const args = ['-c', REAPER_SCRIPT]
  const child = tryPosixSpawn('/bin/sh', args, '/', {}) ?? spawn('/bin/sh', args, { cwd: '/', env: {}, detached: true })
  const resetReaper = (): void => void (reaper = undefined)
  const events: EventEmitter = child
  events.on('error', resetReaper).on('exit', resetReaper)
  if ('unref' in child) child.unref()
  child.stdout.destroy()
  child.stderr.destroy()
  ;(child.stdin as Socket).on('error', resetReaper).unref()
  return child.stdin
}
