import { extractText } from '@reins/runtime'
import { CHECKOUT_ROOT, createTestEnvironment, runScriptedTurn } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect } from 'vitest'

const PLUGIN = `${CHECKOUT_ROOT}/plugins/kernel`
export const PLUGIN_ARGS = ['--plugin-dir', PLUGIN]
export const createSettingsFile = (value) => ({ '.claude/settings.json': value })
export const isAlive = (testEnv, pid) => /^[^Z]/.test(testEnv.runShell(`ps -o stat= -p ${pid} || true`).trim())
export const parsePids = ({ text }) => text.match(/\d+/g).map(Number)

/** Opens a conversation whose host records and approves every permission request. */
export async function openWithApprovingHost(testEnv, options = {}) {
  const approvalRequests = []
  const host = { approve: async (request) => (approvalRequests.push(request), { kind: 'allow' }) }
  const conversation = await openInProcess(testEnv, { host, pluginDirs: [PLUGIN], ...options })
  const runTool = async (name, input, signal = new AbortController().signal) => {
    const { content, isError } = await conversation.tools.call(name, input, signal)
    return { text: typeof content === 'string' ? content : extractText(content), isError }
  }
  return { conversation, approvalRequests, runTool }
}

export const LANGUAGES = {
  javascript: {
    set: 'const n = 32 + "import(x)".length; const { sep } = await import("node:path"); n',
    get: 'console.log(n + 1, "é��")',
    read: (file) => `console.log((await tools.Read({ file_path: '${file}' })).text.includes('NEEDLE') ? 'yes' : 'no')`,
    remove: 'await tools.Bash({ command: "rm notes.txt" })',
    shell: (line) => `require('child_process').spawnSync('sh', ['-c', '${line}'], { stdio: 'inherit' })`,
    spin: 'while (true);',
    deaf: 'await new Promise(() => {})',
    die: 'console.log("last words"); process.exit(3)',
    flood: 'console.log("x".repeat(1e6) + "END")',
    pids: 'console.log(process.pid, require("child_process").spawn("sleep", ["300"]).pid)',
    api: /tools\.Read\(input: \{ file_path: string; offset\?: number/,
  },
  python: {
    set: 'import asyncio\nn = await asyncio.sleep(0, 41)\nn',
    get: 'print(n + 1, "é��")',
    read: (file) => `print('yes' if 'NEEDLE' in tools.Read(file_path='${file}').text else 'no')`,
    remove: 'tools.Bash(command="rm notes.txt")',
    shell: (line) => `import os\nos.system('${line}')`,
    spin: 'while True: pass',
    deaf: 'import signal, time\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\ntime.sleep(300)',
    die: 'import os\nprint("last words")\nos._exit(3)',
    flood: 'print("x" * 10**6 + "END")',
    pids: 'import os, subprocess\nprint(os.getpid(), subprocess.Popen(["sleep", "300"]).pid)',
    api: /tools\.Read\(file_path: str, offset: \w+ = \.\.\./,
  },
}

export async function expectKernelLifecycle(language) {
  const code = LANGUAGES[language]
  using testEnv = await createTestEnvironment({
    'notes.txt': 'NEEDLE',
    '.env': 'NEEDLE',
    ...createSettingsFile({ permissions: { allow: ['kernel'], deny: ['Read(.env)', 'Bash(rm *)'] } }),
  })
  let pids
  await runScriptedTurn(testEnv, PLUGIN_ARGS, async ({ callTool }) => {
    const runCode = (source, more = {}) => callTool('kernel', { language, code: source, ...more })
    expect((await runCode(code.set)).text).toBe('No output.')
    expect((await runCode(code.get)).text).toBe('42 é��')
    expect((await runCode(code.read('notes.txt'))).text).toBe('yes')
    for (const denied of [code.read('.env'), code.remove]) {
      expect(await runCode(denied)).toMatchObject({
        isError: true,
        text: expect.stringMatching(/ToolError: .*Denied/),
      })
    }
    expect(testEnv.exists('notes.txt')).toBe(true)
    expect(await runCode('(')).toMatchObject({ isError: true, text: expect.stringContaining('SyntaxError') })
    expect((await callTool('kernel', { language, action: 'api' })).text).toMatch(code.api)
    expect((await runCode(code.flood)).text).toMatch(/characters omitted\.\]\nx+END$/)

    expect((await runCode(code.spin, { timeout: 1000 })).text).toContain(
      'Timed out after 1000 ms.\nThe variables are kept.',
    )
    expect((await runCode(code.get)).text).toBe('42 é��')
    await callTool('kernel', { language, action: 'restart' })
    expect((await runCode(code.get)).text).toContain('is not defined')
    expect(await runCode(code.deaf, { timeout: 1000 })).toMatchObject({
      isError: true,
      text: expect.stringContaining('lost'),
    })
    expect((await runCode(code.die)).text).toBe(
      'last words\nThe kernel ended (exit code 3), and its variables are lost.',
    )
    pids = parsePids(await runCode(code.pids))
  })
  expect(pids.map((pid) => isAlive(testEnv, pid))).toEqual([false, false])
}
