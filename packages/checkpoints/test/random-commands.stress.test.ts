import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { createTestEnvironment, getFuzzOptions, mockBashCall } from '@reins/testkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { disableWatchers, openFrontEnd } from './support.ts'

const FILES = {
  '.gitignore': '.env\n!.env/\nbuild/\n',
  'a.txt': 'old a\n',
  'modified.txt': 'old committed\n',
  'run.sh': '#!/bin/sh\necho old\n',
  'src/b.txt': 'old b\r\n',
  'src/deep/c.bin': new Uint8Array([0, 255, 10, 13]),
  'with space/[d].txt': 'old d\n',
}
const UNCOMMITTED = {
  '.env': 'old secret\n',
  'modified.txt': 'old uncommitted\n',
  'notes/e.txt': 'old e\n',
  'vendor/lib/f.txt': 'old f\n',
  'build/out.txt': 'old output\n',
  '~/outside/g.txt': 'old g\n',
}
const OTHER_FILES = ['.env', 'notes/e.txt', 'vendor/lib/f.txt', 'link', 'new.txt', 'fresh/er/h.txt']
const DIRECTORIES = ['src', 'src/deep', 'notes', 'with space', 'empty', 'fresh']
const RECORDED_PATHS = [...Object.keys(FILES), ...OTHER_FILES, ...DIRECTORIES]
/** A script's changes to these paths are reported, not restored. */
const UNRECORDED_PATHS = ['build', 'build/out.txt', 'build/new.txt', 'vendor', 'vendor/lib/.git']

function createOperations(paths) {
  const path = fc.constantFrom(...paths).map((name) => `'${name}'`)
  const text = fc.nat(99)
  return fc.oneof(
    fc.tuple(path, text).map(([target, number]) => `echo text ${number} > ${target}`),
    fc.tuple(path, text).map(([target, number]) => `echo more ${number} >> ${target}`),
    fc.tuple(path, text).map(([target, number]) => `mkdir -p $(dirname ${target}) && echo ${number} > ${target}`),
    path.map((target) => `rm -rf ${target}`),
    path.map((target) => `rm -rf ${target}; mkdir -p ${target}; echo inner > ${target}/b.txt`),
    path.map((target) => `sed -i s/old/new/ ${target}`),
    path.map((target) => `chmod +x ${target}`),
    path.map((target) => `touch ${target}`),
    path.map((target) => `find ${target} -name .git -prune -o -type f -exec sed -i s/old/found/ {} +`),
    path.map(
      (target) =>
        `temporary=$(mktemp ~/XXXXXX); sed s/old/piped/ ${target} > "$temporary" && mv "$temporary" ${target}`,
    ),
    fc.tuple(fc.constantFrom('mv', 'cp -r', 'cp -a', 'ln -sfn', 'ln -f'), path, path).map((words) => words.join(' ')),
    fc.constantFrom(
      'git grep -l old | xargs sed -i s/old/grepped/',
      'git stash -q',
      'git checkout -q -- .',
      'git add -A && git commit -qm more',
    ),
  )
}

/** Generates a command line, which Reins can analyze, or a script, which it cannot. */
const createCommands = (paths) =>
  fc.record({ isScript: fc.boolean(), operations: fc.array(createOperations(paths), { minLength: 1, maxLength: 3 }) })

const createScenarios = (paths) =>
  fc.record({
    hasGit: fc.boolean(),
    hasWatcher: fc.boolean(),
    turns: fc.array(fc.array(createCommands(paths), { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 3 }),
    turnIndex: fc.nat(2),
  })

/** Maps each path under `root`, except what is in `.git`, to its type, executable bit and bytes. */
function readTree(root, directory = '') {
  return Object.assign(
    {},
    ...readdirSync(join(root, directory)).map((name) => {
      const path = join(directory, name)
      const stats = lstatSync(join(root, path))
      if (stats.isSymbolicLink()) return { [path]: `symlink ${readlinkSync(join(root, path))}` }
      if (stats.isFile()) return { [path]: `file ${stats.mode & 0o100} ${readFileSync(join(root, path), 'latin1')}` }
      return { [path]: 'directory', ...(name !== '.git' && readTree(root, path)) }
    }),
  )
}

async function runScenario({ hasGit, hasWatcher, turns, turnIndex }) {
  using testEnv = await createTestEnvironment(FILES)
  testEnv.runShell('ln -s a.txt link && git add . && git commit -qm files && mkdir empty')
  testEnv.write(UNCOMMITTED)
  testEnv.runShell(`git init -q --template= vendor/lib && git -C vendor/lib add . && git -C vendor/lib commit -qm lib`)
  if (!hasGit) testEnv.runShell('rm -rf .git')
  using _ = hasWatcher ? undefined : disableWatchers()
  await using ui = await openFrontEnd(testEnv, { host: undefined })
  const trees = []
  for (const [index, commands] of turns.entries()) {
    trees.push(readTree(testEnv.project))
    const steps = commands.map(({ isScript, operations }, commandIndex) => {
      const script = `~/script-${index}-${commandIndex}.sh`
      testEnv.write({ [script]: operations.join('\n') })
      return mockBashCall(isScript ? `bash ${script}` : operations.join('\n'))
    })
    await ui.prompt(`TURN-${index}`, ...steps)
  }
  const changed = readTree(testEnv.project)
  const { text } = await ui.command(`/rewind ${(turnIndex % turns.length) + 1} code overwrite`)
  const rewound = readTree(testEnv.project)
  await ui.command('/rewind undo')
  expect(readTree(testEnv.project), 'after the undo').toEqual(changed)
  expect(ui.notices).toEqual([])
  return { expected: trees[turnIndex % turns.length], rewound, text }
}

test('a rewind restores the tree byte for byte after random commands', { timeout: 3_600_000 }, async () => {
  const property = fc.asyncProperty(createScenarios(RECORDED_PATHS), async (scenario) => {
    const { expected, rewound, text } = await runScenario(scenario)
    expect(rewound, text).toEqual(expected)
  })
  await fc.assert(property, getFuzzOptions(6))
})

test('a rewind reports every path that it does not restore after random commands', { timeout: 3_600_000 }, async () => {
  const paths = [...UNRECORDED_PATHS, 'a.txt', 'src', 'notes', 'new.txt', '../home/outside/g.txt']
  const property = fc.asyncProperty(createScenarios(paths), async (scenario) => {
    const { expected, rewound, text } = await runScenario(scenario)
    const reported = [...text.matchAll(/^(?:skip|failed) +(.*?)\/? \(/gm)].map(([, name]) => name)
    const isReported = (path) =>
      reported.some((name) => `${path}/`.startsWith(`${name}/`) || name.startsWith(`${path}/`))
    const different = Object.keys({ ...expected, ...rewound }).filter((path) => expected[path] !== rewound[path])
    expect(
      different.filter((path) => !isReported(path)),
      text,
    ).toEqual([])
  })
  await fc.assert(property, getFuzzOptions(6))
})
