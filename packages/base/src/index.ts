export { replaceEntry } from './files/atomic-write.ts'
export {
  assertNotReadOnly,
  loadFile,
  MAX_IN_MEMORY_BYTES,
  readFileHead,
  removeStaleTempFiles,
  statFile,
  writeFilePreservingMetadata,
} from './files/disk.ts'
export { editJsonFile, type JsonEdit } from './files/json-edit.ts'
export { readMarkdown } from './files/markdown-file.ts'
export { createSaveError, preallocateDiskSpace, retryOnDiskFull } from './files/disk-reserve.ts'
export { replaceFile } from './files/replace.ts'
export { updateFile } from './files/update.ts'
export { type FileUpdate, updateFiles } from './files/update-many.ts'
export { createGitEnvironment } from './git/environment.ts'
export { createReadOnlyGit, type GitRunner, resolveDiffBase, splitNulDelimited } from './git/read.ts'
export { findRepository, readCurrentBranch, type Repository } from './git/repository.ts'
export { readGitOutput, runGit, runGitSync } from './git/run.ts'
export { createWritableGit } from './git/write.ts'
export { readBoundedBody } from './network/body.ts'
export {
  areAddressesPublic,
  classifyHost,
  type DnsResolver,
  formatBasicAuthorization,
  getUrlHost,
  getUrlPort,
  isLoopbackUrl,
  resolveWithSystemDns,
} from './network/hosts.ts'
export { resolveProxy } from './network/proxy.ts'
export { createMissingExecutableError, type ExternalExecutable } from './process/external-executable.ts'
export { tryAcquireLock } from './process/lock.ts'
export { signalGroup } from './process/kill-tree.ts'
export { buildSafePath, createInternalEnvironment, findExecutables } from './process/find-executable.ts'
export { toPortableCommand } from './process/portable-command.ts'
export { ProcessTree, type ServerProcess, spawnProcessTree, spawnServer } from './process/process-tree.ts'
export { shellQuote } from './process/quote.ts'
export { runProcess, type RunResult } from './process/run.ts'
export { getProcessIdentity, isProcessAlive } from './process/identity.ts'
export { omitInvalidVariables, validateCommand } from './process/validation.ts'
export { suppressWarnings } from './process/warnings.ts'
export { createStyler, type Styler } from './terminal/style.ts'
export {
  flushOutput,
  ignoreOutputErrors,
  print,
  printJson,
  printStyled,
  printWarning,
  sanitizeForTerminal,
} from './terminal/stdio.ts'
export { getMarkdownStem, indexNamesByLowerCase, reportCaseVariants } from './util/case-variants.ts'
export {
  decodeText,
  encodeText,
  isBinary,
  isValidText,
  normalizeLineEndings,
  parseByteOrderMark,
} from './util/encoding.ts'
export { type Environment, isEnvFalsy, isEnvTruthy, parseNonNegativeInteger } from './util/environment.ts'
export { getErrorMessage, hasCode, isDiskFull, isNotFoundError, UserError } from './util/errors.ts'
export { listDirectory, readText, readTextOrReport, statIfPresent } from './util/files.ts'
export { escapeInvisibleCharacters } from './util/invisible-characters.ts'
export { readJsonObject, readVersionedJson, withFileLock } from './util/json-files.ts'
export { lexWithinLimits } from './util/markdown.ts'
export { assertNoSymlinks, isInside, listAncestorDirectories, resolvePath, resolveRealPath } from './util/paths.ts'
export { type ListingEntry, rankByBm25, searchDefinitions } from './util/search.ts'
export { stemWord, tokenizeQuery, WORD } from './util/search-terms.ts'
export { getAssetPath } from './util/assets.ts'
export { stateFor } from './util/state.ts'
export { detachFromPool, spillBytesToDisk, spillToDisk } from './util/spill.ts'
export {
  escapeReminderTags,
  formatCodeBlock,
  formatCount,
  splitSubcommand,
  stripAnsi,
  stripControlCharacters,
  truncateToLine,
} from './util/text.ts'
export { HeadTailBuffer, TailBuffer } from './util/text-buffers.ts'
export { MAX_TIMER_MS, raceTimeout, TIMED_OUT } from './util/timeout.ts'
export { VERSION } from './util/version.ts'
export { awaitUnlessAborted, raceWithAbort } from './util/abort.ts'
export { DirectoryWatcher } from './watch/directory-watcher.ts'
export { watchPaths } from './watch/paths.ts'
