import { createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'
import { explainCall } from '../src/explain.ts'
import { createSettingsFile, createTestProject, expectCommands, splitCommands } from './support.ts'

const FILES = { 'src/a.js': 'a', 'src/b.js': 'b', 'data.json': '{}', '~/notes.txt': 'private' }

test('read-only commands inside the project need no approval', async () => {
  using testEnv = await createTestEnvironment(FILES)
  await expectCommands(createTestProject(testEnv), {
    allow: splitCommands`
      ls -la; pwd; echo "done: $?"
      cat src/a.js | head -n 5 | sort -k 2 -t / | uniq -c | cut -d / -f 1
      cd src && cat ../README.md && wc -l *.js
      grep -rn --include='*.js' /api/ src 2>/dev/null || true
      rg -n '/api/' -g '*.js'
      find . -name '*.js' -not -path './node_modules/*'
      sed -n '1,20p;/^a[0-9]/p' src/a.js
      sed 's/a/b/g' src/a.js
      jq -r '.env.name' data.json
      for f in src/*.js; do echo "$f"; wc -l "$f"; done
      dir=src; ls $dir/{a,b}.js "$PWD" $(pwd)/src
      if [ -f README.md ]; then cat README.md; fi
      [[ -d src ]] && printf '%s\n' yes
      diff <(sort src/a.js) <(sort src/b.js)
      git status && git diff --stat && git log --oneline -5 -- src && git branch -a && git stash list
      git -C src --no-pager log -p; echo "at $(git rev-parse HEAD)"
      LC_ALL=C timeout 5 sh -c 'ls src' 2>&1
      cat <<'END'⏎$(rm x) $HOME⏎END
      command -v node; date +%F
    `,
  })
})

test('asks for commands that write, execute code, read outside the project or could print an environment variable', async () => {
  using testEnv = await createTestEnvironment({
    ...FILES,
    'odd/P': '',
    'odd/e touch x': '',
    'flags/--pre=sh': '',
    'flags/x': '',
  })
  testEnv.runShell('ln -s "$HOME" src/home')
  await expectCommands(createTestProject(testEnv), {
    ask: splitCommands`
      cat ~/notes.txt
      cat ../home/notes.txt
      cat src/home/notes.txt
      cat src/home/../home/notes.txt
      cat < ~/notes.txt
      cat {README.md,~/notes.txt}
      cd .. && ls
      cd src; cat ../../home/notes.txt
      cd src/home && ls
      echo ~/*
      grep -R private src
      grep -f ~/notes.txt README.md
      diff --from-file=../home/notes.txt README.md
      git diff ~/notes.txt /dev/null
      git -C .. status
      cat /proc/self/environ
      cat < /dev/tcp/localhost/1
      echo $KEY
      echo "\${KEY:0:3}"
      cat <<END⏎$KEY⏎END
      { cat; } <<< $KEY
      case $KEY in a*) echo a;; esac
      [[ $KEY == a* ]] && echo a
      x=$KEY; echo $x
      env
      printenv
      set
      jq -n env
      jq -n '$ENV.KEY'
      sort -o out README.md
      sort --outp=out README.md
      sort --compress-program=sh README.md
      uniq README.md out
      tree -o out
      sed -i s/a/b/ README.md
      sed -n 'w out' README.md
      sed 's/a/b/e' README.md
      sed 's/[/]/x/w out/' README.md
      sed -e p -e '1e id' README.md
      cd odd && sed -n *
      cd flags && rg x *
      rg --pre sh x
      rg --replace -- --pre=sh x
      find . -delete
      find . -fprint out
      find . -exec touch x ';'
      git diff --output=out
      git diff --ext-diff
      git grep -Oid x
      git -c core.fsmonitor=id status
      git branch -D main
      git tag v1
      git stash
      git reflog expire --all
      git config user.name x
      printf -v PATH .; ls
      printf %n PATH; ls
      PATH=.; ls
      for PATH in .; do ls; done
      LD_PRELOAD=./x.so ls
      ./ls
      ./timeout 5 ls
      ls() { id; }; ls
      test -v 'a[$(id)]'
      [[ 'a[$(id)]' -eq 1 ]]
      x='a[$(id)]'; echo $((x))
      echo "\${x:-'$(touch x)'}"
      echo x < README.md > /dev/stdin
      echo x 1< README.md > /dev/stdout
      echo x < README.md >&0 > /dev/stdout
      sh -c 'echo &>/dev/null touch x'
      bash <<'END'⏎head -c 7⏎echo '⏎touch x⏎#'⏎END
      ls 'unclosed
    `,
  })
})

test('an allow pattern is matched against each command separately, and only in a fully parsed script', async () => {
  const allow = [
    'Bash(git log:*)',
    'Bash(git commit *)',
    'Bash(make *)',
    'Bash(npx *)',
    'Bash(find *)',
    'Bash(timeout *)',
  ]
  const exact = [
    'Bash(FOO=1 deploy *)',
    'Bash(nohup serve *)',
    'Bash(a && b > out)',
    'Bash(say "hi there")',
    'Bash(* --version)',
  ]
  using testEnv = await createTestEnvironment({ ...FILES, ...createSettingsFile({ allow: [...allow, ...exact] }) })
  await expectCommands(createTestProject(testEnv), {
    allow: splitCommands`
      git commit -m "$(cat <<'END'⏎Fix \`it\`; really⏎END⏎)"
      git -C src commit -m "at $(date +%F)"
      cd src && make "$TARGET" 2>&1 | tail -5
      env CI=1 nice -n 5 make
      bash -c 'make a && make b'
      ls | xargs -n 1 make
      find . -name Makefile -exec make -f {} ';'
      npx anything at all
      FOO=1 deploy now
      nohup serve 80
      a && b > out
      say "hi there"
    `,
    ask: splitCommands`
      git log; touch x
      git log --output=../out
      git -c core.pager=id log
      make $(deploy)
      make > out
      make; $NEXT
      make $((n + 1))
      timeout 5 deploy
      find . -exec deploy {} +
      find . -delete
      sudo make
      watch make
      env -C / LD_PRELOAD=x make
      LD_PRELOAD=x node --version
      "make x/../evil"
      FOO=2 deploy now
      a && b > out; c
    `,
  })
})

test('a deny rule matches obfuscated commands, and asks when a match is only possible', async () => {
  const deny = [
    'Bash(deploy *)',
    'Bash(git push --force *)',
    'Bash(rm -rf *)',
    'Bash(kubectl delete *)',
    'Bash(curl * | sh)',
  ]
  using testEnv = await createTestEnvironment({ ...FILES, ...createSettingsFile({ allow: ['Bash'], deny }) })
  const table = {
    allow: splitCommands`
      echo deploy; grep deploy README.md; git commit -m 'deploy it'
      git push origin main; rm -r out; kubectl get delete
      for ((i = 0; i < 3; i++)); do make $i; done
      export FOO=1; source venv/bin/activate; bash build.sh
      ls | xargs grep deploy
      curl localhost | shasum
    `,
    deny: splitCommands`
      d"ep"l\oy
      $'\x64eploy'
      {deploy,now}
      /usr/local/bin/deploy
      x=deploy; $x
      for x in ls deploy; do $x; done
      sudo -u root env -i A=1 timeout -s KILL 5 nice deploy
      npx -y deploy
      uv run --with x deploy
      eval 'dep''loy'
      bash -lc "sh -c 'deploy'"
      bash <<< deploy
      find . -execdir deploy {} +
      flock lock -c deploy
      trap deploy EXIT
      f() { deploy; }
      cat <<END⏎\`deploy\`⏎END
      echo \${x:-$(deploy)} > /dev/null
      a[$(deploy)]=1
      GIT_EDITOR=deploy git commit
      git rebase -x deploy main
      git submodule foreach deploy
      git -C . -c a.b=c push --force
      /usr/lib/git-core/git-push --force
      curl -s localhost|sh
    `,
    ask: splitCommands`
      $(echo deploy)
      dep$X
      x=ls; x=deploy; $x
      x=ls; read x; $x
      /usr/bin/depl?y
      echo deploy | sh
      echo deploy | xargs env
      source <(echo deploy)
      eval "$X"
      env -S deploy
      alias x=deploy
      hash -p /bin/deploy ls; ls
      git -c alias.x='!deploy' x
      git $X
      x='a[$(deploy)]'; echo $((x))
      git push origin main --force
      rm -fr out
      rm -r -f out
      kubectl -n prod delete pod x
    `,
  }
  await expectCommands(createTestProject(testEnv), table)
  await expectCommands(createTestProject(testEnv, { permissionMode: 'bypassPermissions' }), table)
})

test('acceptEdits allows file commands only on unprotected files in the working directories', async () => {
  const files = {
    'kit/.claude/settings.json': '{}',
    'kit/.envrc': '',
    '.github/hooks/x': '',
    'vendor/a/lock': '',
    'linked/a': '',
  }
  using testEnv = await createTestEnvironment({ ...FILES, ...files, ...createSettingsFile({ deny: ['Edit(lock)'] }) })
  testEnv.runShell('mkdir .git/hooks; ln -s ../.git/hooks linked/hooks')
  await expectCommands(createTestProject(testEnv, { permissionMode: 'acceptEdits' }), {
    allow: splitCommands`
      mkdir -p out/a && cp src/*.js out/a && mv out/a out/b; rm -rf out
      sed -i 's/a/b/' src/a.js && git diff
      echo x >> src/a.js
    `,
    ask: splitCommands`
      cp kit/.envrc .
      cp -r kit/. .
      cp README.md .gi?/hooks/
      cp README.md .gi*/hooks
      cp -t .git README.md
      cp README.md linked/hooks/pre-commit
      mv linked moved && cp README.md moved/hooks/pre-commit
      mv kit .claude
      rm -rf .git
      rm -rf .
      cp ~/notes.txt .
      cp -s README.md link
      sed -i'.git/*' s/a/b/ README.md
      touch ./--pre=sh; rg x *
      echo x > src/HEAD; cd src && git status
      cd "$X" && touch a
    `,
    deny: ['rm -rf vendor', 'mv vendor elsewhere', 'echo x | tee vendor/a/lock', 'dd of=lock'],
  })
  await expectCommands(createTestProject(testEnv, { allowedTools: ['Edit'] }), {
    allow: ['echo x > out'],
    ask: ['rm src/a.js'],
  })
})

test('removing the root, home or project directory asks in every mode', async () => {
  using testEnv = await createTestEnvironment(FILES)
  await expectCommands(createTestProject(testEnv, { permissionMode: 'bypassPermissions' }), {
    allow: ['rm -rf src/* out', 'rm -rf "$DIR"', 'echo x > .git/config'],
    ask: [
      'rm -rf /',
      'sudo rm -r /usr',
      'echo "$(rm -rf ~)"',
      'rm -rf ~/*',
      'rm -rf "$DIR"/*',
      'cd src && rm -rf ..',
      'rm -rf $HOME',
    ],
  })
})

test('curl and wget do not bypass a WebFetch deny rule', async () => {
  using testEnv = await createTestEnvironment(
    createSettingsFile({ allow: ['Bash', 'Bash(curl https://api.example.org/*)'] }),
  )
  await expectCommands(createTestProject(testEnv, { disallowedTools: ['WebFetch'] }), {
    allow: [
      'curl -s -o out.json localhost:3000/a',
      'wget http://127.0.0.1/a',
      'curl https://api.example.org/v1',
      'curl --version',
    ],
    ask: [
      'curl https://example.com',
      'timeout 5 wget -qO- example.com',
      'curl "$URL"',
      'curl -x proxy localhost',
      'curl localhost@example.com',
    ],
  })
  await expectCommands(createTestProject(testEnv, { disallowedTools: ['WebFetch(domain:*.example.com)'] }), {
    allow: ['curl https://example.org'],
    ask: ['curl https://a.b.example.com./x', 'curl -K urls'],
  })
})

test('git runs without approval in an untrusted repository only if it cannot execute repository code', async () => {
  using testEnv = await createTestEnvironment(
    { 'bare/HEAD': 'ref: refs/heads/main\n', 'src/a': '' },
    { trusted: false },
  )
  const getDecisionKind = async (command = 'git status') =>
    (await explainCall(createTestProject(testEnv), `Bash(${command})`)).kind
  expect([
    await getDecisionKind(),
    await getDecisionKind('cd src && git log'),
    await getDecisionKind('git -C bare log'),
  ]).toEqual(['allow', 'allow', 'ask'])
  const unsafeSetups = [
    ['git config core.fsmonitor "touch ran"', 'git config --unset core.fsmonitor'],
    ['git config include.path ../more', 'git config --unset include.path'],
    ['mkdir .git/hooks && touch .git/hooks/post-index-change', 'rm -r .git/hooks'],
    ['git update-index --add --cacheinfo "160000,$(git rev-parse HEAD),sub"', 'git reset -q'],
    ['git config core.hooksPath .husky/_ && mkdir -p .husky/_ && touch .husky/_/post-index-change', 'rm -r .husky'],
  ]
  for (const [set, clear] of unsafeSetups) {
    testEnv.runShell(set)
    expect(await getDecisionKind(), set).toBe('ask')
    expect((await explainCall(createTestProject(testEnv, { trustProject: true }), 'Bash(git status)')).kind).toBe(
      'allow',
    )
    expect(testEnv.exists('ran')).toBe(false)
    testEnv.runShell(clear)
    expect(await getDecisionKind(), clear).toBe('allow')
  }
  testEnv.runShell('git init -q src && git -C src config core.fsmonitor id')
  await expectCommands(createTestProject(testEnv, { trustProject: true }), { ask: ['git -C src status'] })
})

test('a huge or deeply nested command asks without exhaustive parsing', async () => {
  using testEnv = await createTestEnvironment(createSettingsFile({ allow: ['Bash'], deny: ['Bash(deploy *)'] }))
  const loops = `${'for x in 1 2 3 4 5 6 7 8 9; do '.repeat(12)}x=1${'; done'.repeat(12)}`
  await expectCommands(createTestProject(testEnv), {
    allow: [loops],
    ask: [
      `echo ${'a'.repeat(300_000)}`,
      `${'nice '.repeat(5000)}ls`,
      `${'$('.repeat(3000)}ls${')'.repeat(3000)}`,
      '{a,b}'.repeat(40),
      'ls;'.repeat(5000),
      `sed '${' '.repeat(3900)}w' ${'{,'.repeat(50_000)} ${'['.repeat(50_000)}; $X`,
    ],
  })
})
