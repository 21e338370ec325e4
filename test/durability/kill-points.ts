import { join } from 'node:path'

/**
 * Starts the program with `kill-injector.cjs`, which logs file system operations to `~/changes` and kills it at
 * `killPoint`.
 */
export function spawnWithKillPoint(testEnv, args, killPoint = {}) {
  const plain = testEnv.command
  testEnv.command = plain.toSpliced(-1, 0, '--require', join(import.meta.dirname, 'kill-injector.cjs'))
  const running = testEnv.spawn(args, {
    env: { KILL_POINT_LOG: testEnv.resolvePath('~/changes'), KILL_POINT: JSON.stringify(killPoint) },
  })
  testEnv.command = plain
  return running
}

export function runWithKillPoint(testEnv, args, killPoint?) {
  const { child, done } = spawnWithKillPoint(testEnv, args, killPoint)
  child.stdin.end()
  return done
}
