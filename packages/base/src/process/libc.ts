import type { WrappedFunctionsFromDefinitions } from 'node:ffi'
import { isMainThread } from 'node:worker_threads'
import { suppressWarnings } from './warnings.ts'

const SIGNATURES = {
  posix_spawn: { arguments: ['pointer', 'string', 'pointer', 'pointer', 'pointer', 'pointer'], return: 'i32' },
  posix_spawn_file_actions_init: { arguments: ['pointer'], return: 'i32' },
  posix_spawn_file_actions_destroy: { arguments: ['pointer'], return: 'i32' },
  posix_spawn_file_actions_adddup2: { arguments: ['pointer', 'i32', 'i32'], return: 'i32' },
  posix_spawn_file_actions_addchdir_np: { arguments: ['pointer', 'string'], return: 'i32' },
  posix_spawnattr_init: { arguments: ['pointer'], return: 'i32' },
  posix_spawnattr_setflags: { arguments: ['pointer', 'i16'], return: 'i32' },
  posix_spawnattr_setsigdefault: { arguments: ['pointer', 'pointer'], return: 'i32' },
  sigfillset: { arguments: ['pointer'], return: 'i32' },
  socketpair: { arguments: ['i32', 'i32', 'i32', 'pointer'], return: 'i32' },
  waitpid: { arguments: ['i32', 'pointer', 'i32'], return: 'i32' },
} as const

export type Libc = WrappedFunctionsFromDefinitions<typeof SIGNATURES> & { getRawPointer: (buffer: Buffer) => bigint }

/** Returns the C library's process functions, or undefined where they cannot be used. */
export function loadLibc(): Libc | undefined {
  // Callers use the constants of these two ABIs, and only the main thread receives SIGCHLD.
  if (process.platform !== 'linux' || !['x64', 'arm64'].includes(process.arch) || !isMainThread) return undefined
  try {
    const ffi = suppressWarnings(() => process.getBuiltinModule('node:ffi'))
    const { functions } = ffi.dlopen(null, SIGNATURES)
    // A Node version with another signature format throws here.
    functions.sigfillset(Buffer.alloc(1024))
    return { ...functions, getRawPointer: ffi.getRawPointer }
  } catch {
    // This Node has no `node:ffi`, or the C library is older than glibc 2.29.
    return undefined
  }
}
