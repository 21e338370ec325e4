export const TREE = '.claude/worktrees/login'
export const ALLOW = ['--allowedTools', 'Bash', 'Write', 'Edit']
export const COMMIT = 'echo new > new.txt && git add . && git commit -qm WORK'

export const listBranches = (testEnv) => testEnv.runShell("git branch --format='%(refname:short)'").trim().split('\n')
export const createIsolatedAgentCall = (prompt, input = {}) => [
  'Agent',
  { description: 'd', prompt, isolation: 'worktree', ...input },
]
export const runCommand = async (conversation, text) => (await conversation.submit(text)).result
export const createHook = (script) => [{ hooks: [{ type: 'command', command: script }] }]

/** Adds the submodule `vendor/library`, which has the submodule `inner`. */
export function addSubmodules(testEnv) {
  testEnv.runShell(`set -e; git() { command git -c protocol.file.allow=always "$@"; }
    git init -q ../inner; git init -q ../library
    (cd ../inner; echo INNER > inner.txt; echo '*.env' > .gitignore; git add .; git commit -qm inner)
    (cd ../library; git submodule add -q ../inner; git commit -qm library)
    git submodule add -q ../library vendor/library; git submodule update -q --init --recursive; git commit -qm vendor`)
}

export const LAYOUTS = [
  {
    name: 'a worktree beside .bare',
    setUp: (testEnv) =>
      testEnv.runShell(
        'git clone -q --bare . ../hub/.bare; cd ../hub; echo "gitdir: ./.bare" > .git; git worktree add -q work',
      ),
    cwd: '../hub/work',
    gitDir: '../hub/.bare',
  },
  {
    name: 'a worktree inside repo.git',
    setUp: (testEnv) => testEnv.runShell('git clone -q --bare . ../repo.git; git -C ../repo.git worktree add -q work'),
    cwd: '../repo.git/work',
    gitDir: '../repo.git',
  },
  { name: 'a submodule', setUp: addSubmodules, cwd: 'vendor/library', gitDir: '.git/modules/vendor/library' },
]
