import { spawn } from 'node:child_process'
import { once } from 'node:events'

/**
 * Defines `end_trees LEADER...`. It is shell code because it must also run after Reins has died.
 * One group is not the entire tree: `timeout`, job control and `setsid` each start a new one.
 */
export const KILL_TREES_SCRIPT = String.raw`
processes() { # pid, parent, group, session
  if [ -d /proc/self ]; then cat /proc/[0-9]*/stat | LC_ALL=C sed -n 's/^\([0-9]*\) .*) [^Z] /\1 /p'
  else ps -A -o pid= -o ppid= -o pgid=; fi
}
groups_of() {
  processes | awk -v leaders="$*" '
    BEGIN { for (n = split(leaders, list); n > 0; n--) ours[list[n]] = 1 }
    $3 > 1 { parent[$1] = $2; group[$1] = $3; session[$1] = $4 }
    END {
      do {
        grew = 0
        for (pid in parent)
          if (!(pid in found) && (group[pid] in ours || session[pid] in ours || parent[pid] in found))
            grew = found[pid] = ours[group[pid]] = live[group[pid]] = 1
      } while (grew)
      for (id in live) print id
    }'
}
signal() { name=$1; shift; for group; do kill -s "$name" -- "-$group"; done; }
end_trees() {
  left=$(groups_of "$@")
  signal TERM $left
  for pause in 0 0.02 0.08 0.2 0.3 0.4; do
    sleep $pause
    left=$(groups_of "$@" $left)
    [ -n "$left" ] || break
  done
  signal KILL $left "$@"
}`

/**
 * Terminates a process that was spawned `detached`, and all its descendants: SIGTERM, then SIGKILL after one second.
 */
export async function killProcessTree(leader: number): Promise<void> {
  const script = `${KILL_TREES_SCRIPT}\nend_trees ${leader}`
  const killer = spawn('/bin/sh', ['-c', script], { cwd: '/', env: {}, detached: true, stdio: 'ignore' })
  // If no process can be spawned, as after a fork bomb, kill at least the leader's group directly.
  await once(killer, 'exit').catch(() => signalGroup(leader, 'SIGKILL'))
}

/** Sends `signal` to the process group, and returns whether the group still exists. */
export function signalGroup(leader: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-leader, signal)
  } catch {
    return false
  }
}
