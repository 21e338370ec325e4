// The JavaScript kernel. src/kernel/process.ts describes the protocol.
import { Session } from 'node:inspector/promises'
import { createRequire } from 'node:module'
import { Socket } from 'node:net'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { compileFunction, constants, Script } from 'node:vm'

const channel = new Socket({ fd: 3 })
const print = process.stdout.write.bind(process.stdout)
const session = new Session()
const pendingCalls = new Map()
const START = Symbol.for('reins.start')
const starter = new Script(`globalThis[Symbol.for('reins.start')]()`)
let lastCallId = 0

class ToolError extends Error {
  name = 'ToolError'
}

function callTool(tool, input = {}) {
  const id = ++lastCallId
  channel.write(`${JSON.stringify({ id, tool, input })}\n`)
  return new Promise((resolve, reject) => pendingCalls.set(id, { resolve, reject }))
}

function settleCall({ id, text, data, isError }) {
  if (isError) pendingCalls.get(id).reject(new ToolError(text))
  else pendingCalls.get(id).resolve({ text, data })
  pendingCalls.delete(id)
}

function canCompile(code) {
  try {
    return Boolean(compileFunction(`async () => {${code}\n}`))
  } catch {
    return false
  }
}

/** The inspector has no `import()`, so `$import` replaces it. A stray `@` compiles only in a string or a comment. */
function rewriteImports(code) {
  return code.replace(/(?<![\w$.])import(?=\s*\()/g, (word, index) =>
    canCompile(`${code.slice(0, index)}@${code.slice(index)}`) ? word : '$import',
  )
}

/** Defines `require` and `$import`, which resolve modules relative to the working directory. */
function defineModuleLoaders() {
  const filename = join(process.cwd(), 'cell')
  globalThis.require = createRequire(filename)
  globalThis.$import = compileFunction('return import(name, options)', ['name', 'options'], {
    filename,
    importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
  })
}

/** The inspector's REPL mode allows a top-level `await`, and redeclarations. Returns the error, if any. */
async function evaluateCode(code) {
  const request = {
    expression: `${rewriteImports(code)}\n;undefined\n//# sourceURL=cell`,
    replMode: true,
    objectGroup: 'cell',
  }
  const evaluation = Promise.withResolvers()
  globalThis[START] = () => evaluation.resolve(session.post('Runtime.evaluate', request))
  // After a break, nothing waits for it.
  evaluation.promise.catch(() => {})
  // Only while a script runs can SIGINT break into a loop.
  starter.runInThisContext({ breakOnSigint: true, displayErrors: false })
  const { exceptionDetails } = await evaluation.promise
  await session.post('Runtime.releaseObjectGroup', { objectGroup: 'cell' })
  if (!exceptionDetails) return undefined
  const { exception, text } = exceptionDetails
  return exception?.description ?? `${text} ${exception?.value}`
}

async function runCell({ code, cwd, toolNames, marker }) {
  const error = await Promise.try(() => {
    if (cwd) process.chdir(cwd)
    defineModuleLoaders()
    globalThis.tools = Object.fromEntries(toolNames.map((name) => [name, (input) => callTool(name, input)]))
    return evaluateCode(code)
  }).catch(({ message }) => message)
  if (error !== undefined)
    print(`${error.replace(/\n +at .*(?:node:|new Promise|javascript\.mjs|evalmachine).*/g, '')}\n`)
  print(`${marker}${error === undefined ? 0 : 1}`)
}

session.connect()
globalThis.ToolError = ToolError
process.on('SIGINT', () => {})
process.on('uncaughtException', (error) => {
  // A break can come before anything handles the inspector's promise. That failure is ours, not the cell's.
  if (error?.code !== 'ERR_INSPECTOR_COMMAND') console.log('Uncaught', error)
})
createInterface({ input: channel })
  .on('line', (line) => {
    const message = JSON.parse(line)
    if ('code' in message) void runCell(message)
    else settleCall(message)
  })
  .on('close', () => process.exit())
