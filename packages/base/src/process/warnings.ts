/** Runs `work` with process warnings discarded. Node has no other way to keep one ExperimentalWarning off stderr. */
export function suppressWarnings<Result>(work: () => Result): Result {
  const emitWarning = Reflect.get(process, 'emitWarning')
  process.emitWarning = () => {}
  try {
    return work()
  } finally {
    process.emitWarning = emitWarning
  }
}
