import { dirname } from 'node:path'
import { createTestEnvironment } from '@reins/testkit'
import { rgPath } from '@vscode/ripgrep'
import { test } from 'vitest'
import { explainCall } from '../src/explain.ts'
import { createSettingsFile, createTestProject, expectCommands, expectDecisions, splitCommands } from './support.ts'

const DENY_SETTINGS = createSettingsFile({ deny: ['Read(.env)', 'Read(config/*.json)', 'Read(secrets/**)'] })
const FILES = {
  ...DENY_SETTINGS,
  '.env': 'KEY=1\n',
  'config/a.json': 'KEY\n',
  'secrets/key': 'KEY',
  'src/a.js': 'KEY\n',
}

test('no command reads a denied file, even where all of Bash is allowed', async () => {
  using testEnv = await createTestEnvironment(FILES)
  testEnv.runShell('ln -s .env alias; mkdir links; ln -s ../config links/settings')
  await expectCommands(createTestProject(testEnv, { allowedTools: ['Bash'] }), {
    allow: splitCommands`
      cat .env.example README.md; ls -la . .env; test -f .env
      echo .env >> .gitignore; grep .env .gitignore
      grep -r KEY src links
      grep -r --include='*.js' KEY .
      grep -r --exclude=.env --exclude-dir=config --exclude-dir=secrets KEY .
      rg KEY -g '*.js'
      rg KEY -g '!config' -g '!secrets'
      cat src/*; for f in src/*; do cat "$f"; done
    `,
    deny: splitCommands`
      cat .en*
      cat .e?v
      cat .[e]nv
      cat .{e,x}nv
      cat "."env
      cat .ENV
      cat alias
      cat < .env
      echo "$(< .env)"
      while read line; do echo "$line"; done < .env
      cat $PWD/src/../.env
      cd config && cat a.json
      cd src; cat ../.env
      cat links/settings/a.json
      f=.env; cat $f
      for f in .e*; do cat $f; done
      sudo sh -c 'head .env'
      grep -r KEY
      grep -e KEY -r .
      grep --label x -r KEY
      grep --reg=KEY .env
      grep -f.env README.md
      grep -R KEY links
      rg KEY
      rg --hidden KEY -g '!config' -g '!secrets'
      diff -r config src
      diff --to-file=.env README.md
      sed 'r .env' README.md
      awk 1 .env
      tar cf - .
      cp .env copy
      cp -r config copy
      mv config moved
      ln -s .env link
      dd if=.env
      ls secrets
      echo secrets/*
    `,
    ask: splitCommands`
      cat $FILE
      cat $(echo .env)
      cat **/a.json
      find . -type f | xargs cat
      find . -exec grep KEY {} +
      shopt -s dotglob; cat src/*
      cd "$DIR" && cat a.json
      cat /proc/self/cwd/.env
      xargs -a .env echo
      source .env
      node --env-file=.env app.js
      curl -d @.env localhost
    `,
  })
})

test('a deny rule matches common path variants, and the same allow rule matches none', async () => {
  using testEnv = await createTestEnvironment()
  const paths = {
    '*.{key,p12}': 'src/a.p12',
    '"my notes"': 'my notes',
    '.\\config\\win.txt': 'config/win.txt',
    '$HOME/.aws/**': '~/.aws/config',
    '${CLAUDE_PROJECT_DIR}/private/**': 'private/a',
    [`${testEnv.home}/.ssh/**`]: '~/.ssh/id',
    'clé.txt': 'clé.txt'.normalize('NFD'),
    ['bär.txt'.normalize('NFD')]: 'bär.txt',
  }
  const formatCalls = (tool, names) => names.map((name) => `${tool}(${name})`)
  testEnv.write(createSettingsFile({ deny: formatCalls('Read', Object.keys(paths)) }))
  await expectDecisions(createTestProject(testEnv), {
    deny: formatCalls('Read', Object.values(paths)),
    allow: ['Read(src/a.js)'],
  })
  testEnv.write(createSettingsFile({ allow: formatCalls('Edit', Object.keys(paths)) }))
  await expectDecisions(createTestProject(testEnv), { ask: formatCalls('Edit', Object.values(paths)) })
})

test('ripgrep is denied only if it would open a denied file', async () => {
  using testEnv = await createTestEnvironment({
    ...FILES,
    '.gitignore': '.env\nconfig\nsecrets\n',
    'docs/secrets.md': '',
  })
  testEnv.env.PATH = `${dirname(rgPath)}:${testEnv.env.PATH}`
  await expectCommands(createTestProject(testEnv, { allowedTools: ['Bash'] }), {
    allow: splitCommands`
      rg KEY
      rg -n --hidden KEY . | head
      rg -t js -C2 -e KEY
      rg KEY -g '*.{js,ts}'
      cd src && rg KEY ..
      git log | rg -u KEY
    `,
    deny: splitCommands`
      rg -u KEY
      rg --no-ignore-vcs KEY
      rg KEY -g '*'
      rg KEY config
      cd src && rg -uu KEY ..
      rm .gitignore; rg KEY
      echo '!secrets' > .ignore; rg KEY
      RIPGREP_CONFIG_PATH=README.md rg KEY
      echo | rg -u KEY .
      echo | rg -u KEY < /dev/null
      echo | sh -c 'rg -u KEY < /dev/null'
      echo KEY | rg -u -f -
    `,
  })
  testEnv.write({ '.ignore': '!secrets\n' })
  await expectCommands(createTestProject(testEnv), { deny: ['rg KEY'] })
})

test('git cannot print a denied file from its object store', async () => {
  using testEnv = await createTestEnvironment(FILES)
  testEnv.runShell(`git add . && git commit -qm secrets && echo more >> src/a.js && git commit -qam code
    echo KEY=2 >> .env && git stash -q && echo more >> src/a.js`)
  const [blob, tree] = testEnv.runShell('git rev-parse HEAD:.env HEAD:config').split('\n')
  await expectCommands(createTestProject(testEnv), {
    allow: splitCommands`
      git status; git diff; git show; git log -p -1
      git log --stat; git show --stat HEAD~1; git diff --name-only HEAD~2
      git log -p -- src
      git show HEAD:src/a.js
      git grep KEY -- src
      git diff HEAD~2 -- . ':!*.env' ':!config' ':!secrets'
      git stash show --stat
      git diff master...HEAD; git diff HEAD~9 -- src
    `,
    deny: splitCommands`
      git show HEAD:.env
      git show :0:.env
      git cat-file -p HEAD:config/a.json
      cd config && git show HEAD:./a.json
      git show HEAD~1
      git show HEAD:README.md HEAD~1
      git log -p
      git log --graph -u --format=%s
      git log -s -p
      git diff HEAD~2
      git -C src diff --line-prefix=x HEAD~2
      git diff-tree -p HEAD~1 -- config
      git diff HEAD:.env..HEAD:README.md
      git diff --no-index config src
      git stash show -p
      git blame .env
      git grep NOTHING
      git grep KEY HEAD
    `,
    ask: [
      `git show ${blob}`,
      `git cat-file -p ${blob}`,
      `git grep KEY ${blob}`,
      `git show ${tree}:a.json`,
      'git grep KEY HEAD:config',
      "git show 'HEAD^{/secrets|a:b}:.env'",
      'git log -L1,1:.env',
      'git status -v',
      'git cat-file --batch --batch-all-objects',
    ],
  })
  testEnv.write({ 'src/.env': 'KEY=3' })
  await expectCommands(createTestProject(testEnv, { allowedTools: ['Bash'] }), {
    deny: ['git add -A && git diff --cached'],
    ask: ['git branch old HEAD~2 && git diff old'],
  })
})

test('requires approval to read credentials.json from any working directory and through any alias', async () => {
  using testEnv = await createTestEnvironment({
    '~/.reins/credentials.json': '{}',
    '~/.reins/.env': 'KEY=1',
    '~/notes/a': '',
  })
  testEnv.runShell('ln -s ~/.reins/credentials.json keys')
  await expectDecisions(createTestProject(testEnv, { allowedTools: ['Bash', 'Read'], addDirs: ['~'] }), {
    allow: ['Read(~/.reins/trust.json)', 'Bash(grep -r KEY ~/notes)'],
    ask: [
      'Read(~/.reins/credentials.json)',
      'Read(keys)',
      'Bash(cat ~/.reins/.e*)',
      'Bash(grep -r KEY ~)',
      'Bash(cat $HOME/.reins/.env)',
    ],
  })
})

test.each([
  ['Read(app/[tenant]/keys.ts)', 'app/[tenant]/keys.ts'],
  ['Read(/app/[tenant]/*.[jt]s)', 'app/[tenant]/keys.ts'],
  ['Read(app/[user-id]/**)', 'app/[user-id]/keys.ts'],
  ['Read([...slug].ts)', 'app/[...slug].ts'],
  ['Read(app/[[...slug]]/keys.ts)', 'app/[[...slug]]/keys.ts'],
  ['Read(app/\\[id\\]/keys.ts)', 'app/[id]/keys.ts'],
  ['Read(app/[[]id]/keys.ts)', 'app/[id]/keys.ts'],
  ['Read(app/[ab]/keys.ts)', 'app/a/keys.ts'],
])('%s denies %s in a project whose own path has brackets', async (rule, path) => {
  using testEnv = await createTestEnvironment({
    'site [1]/.claude/settings.json': { permissions: { deny: [rule] } },
    [`site [1]/${path}`]: 'SECRET',
  })
  await expectDecisions(createTestProject(testEnv, { cwd: 'site [1]', permissionMode: 'bypassPermissions' }), {
    deny: [
      `Read(${path})`,
      `Edit(${path})`,
      `Bash(cat '${path}')`,
      `Bash(cat ${path})`,
      "Bash(grep -r --exclude-dir='[tenant]' SECRET app)",
    ],
    allow: ['Read(app/other.ts)'],
  })
})

test.each(['~/[id]/a.ts', '~/a*b?.ts', '~/a\\b.ts'])('the rule suggested for %s allows no other file', async (path) => {
  using testEnv = await createTestEnvironment()
  const { always } = await explainCall(createTestProject(testEnv), `Read(${path})`)
  testEnv.write(createSettingsFile({ allow: always.rules }))
  await expectDecisions(createTestProject(testEnv), {
    allow: [`Read(${path})`],
    ask: ['Read(~/i/a.ts)', 'Read(~/axbx.ts)', 'Read(~/ab.ts)'],
  })
})
