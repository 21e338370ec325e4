import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, join } from 'node:path'
import { Script } from 'node:vm'
import { CodeCache } from './code-cache.ts'

/** Defined by the build. Every chunk's file name contains its content hash. */
declare const MAIN_CHUNK: string

interface Program {
  main(argv: string[]): Promise<void>
}

/**
 * V8 flushes the bytecode of functions that have not run recently, so a long run must save the cache before it exits.
 */
const SAVE_AFTER_MS = 3000

// Code restored from the cache cannot use `import()`, so this module passes in its own.
const WRAPPER = '(function (exports, require, module, __filename, __dirname, importFromDisk, warmUp) {'
const importFromDisk = (specifier: string): Promise<unknown> => import(specifier)

/** Runs the bundled program, loading each of its chunks on first use and through the code cache. */
export function runProgram(argv: string[]): Promise<void> {
  const directory = join(import.meta.dirname, 'chunks')
  const cache = new CodeCache(import.meta.dirname)
  const requireFromDisk = createRequire(import.meta.filename)
  const chunks = new Map<string, { exports: unknown }>()
  const warmUp = { stage: 0 }
  const pendingSaves = new Set<() => void>()

  function requireInChunk(id: string): unknown {
    if (!id.startsWith('./')) return requireFromDisk(id)
    return chunks.get(id)?.exports ?? runChunk(id)
  }

  function runChunk(id: string): unknown {
    const filename = join(directory, id)
    const name = basename(id, '.js')
    const cached = cache.read(name)
    const script = new Script(`${WRAPPER}${readChunk(filename)}\n})`, { filename, cachedData: cached?.code })

    // The cache contains only functions that had run, so a run that exercises a new code path saves it again.
    const cachedStage = cached && !script.cachedDataRejected ? cached.stage : undefined
    const saveCache = (): void => {
      const stage = warmUp.stage | (cachedStage ?? 0)
      if (stage !== cachedStage) cache.write(name, script, stage)
    }
    pendingSaves.add(saveCache)
    setTimeout(() => pendingSaves.delete(saveCache) && saveCache(), SAVE_AFTER_MS).unref()

    const module = { exports: {} }
    chunks.set(id, module)
    try {
      script.runInThisContext()(module.exports, requireInChunk, module, filename, directory, importFromDisk, warmUp)
    } catch (error) {
      chunks.delete(id)
      throw error
    }
    return module.exports
  }

  process.on('exit', () => pendingSaves.forEach((save) => save()))
  return (requireInChunk(`./${MAIN_CHUNK}`) as Program).main(argv)
}

function readChunk(file: string): string {
  try {
    return readFileSync(file, 'utf8')
  } catch (cause) {
    throw new Error(`Cannot read ${file}. If Reins was updated while running, restart it.`, { cause })
  }
}
