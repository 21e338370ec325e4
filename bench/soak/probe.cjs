// Preloaded into the measured process. On SIGUSR2 it collects garbage and writes the live heap size.
const { writeFileSync } = require('node:fs')
const { writeHeapSnapshot } = require('node:v8')

const { SOAK_HEAP_FILE = '', SOAK_SNAPSHOT } = process.env

process.on('SIGUSR2', () => {
  // Buffers that one collection frees are still counted until the next one.
  globalThis.gc?.()
  globalThis.gc?.()
  const { heapUsed, external } = process.memoryUsage()
  if (SOAK_SNAPSHOT) writeHeapSnapshot(SOAK_SNAPSHOT)
  writeFileSync(SOAK_HEAP_FILE, String(heapUsed + external))
})
