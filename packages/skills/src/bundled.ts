const REVIEW_CHANGES = `---
description: Review a diff, branch or pull request for bugs
argument-hint: "[branch, commit, path or pull request]"
---
Review a change, and edit nothing.

1. Find the change. Take what the arguments name; otherwise the uncommitted work, new files included; otherwise this branch since it left the default one.
2. Learn what it is meant to do, from the conversation and the commit messages.
3. Read each changed function in full, and then its callers. A diff hides the code that it breaks.
4. Look, in this order, for: wrong results and lost data; input that reaches a shell, query, path or page unchecked; errors that are swallowed; empty, huge, repeated or concurrent input; callers and stored data that the change leaves behind; behaviour that no test would miss; breaches of the project's own instructions.
5. Try to disprove each suspicion, by reading on or by running the code. Keep it only if you can name the input and the wrong outcome.

Report the worst first. For each give path:line, what goes wrong and when, and the smallest fix. Leave out what a formatter or linter settles, and mark bugs that were there before. If you found nothing, say so, and say what you did not check.`

const SYSTEMATIC_DEBUGGING = `---
description: Find the cause of a bug that resists a first fix
argument-hint: "[symptom]"
---
Change no behaviour until you can explain the failure.

1. Reproduce it with one command, and read the full error. If it comes and goes, count how often. If you cannot reproduce it, gather evidence rather than guess.
2. Shrink it: less input, fewer steps, one test. If it used to work, compare with the last good version, or bisect.
3. List the causes that fit every fact. Pick the cheapest observation that tells them apart, and say beforehand what each would show.
4. Observe, changing one thing at a time. Follow the first wrong value back to where it was made: the failing line is seldom the root cause.
5. Write a test that fails for that reason, and watch it fail. Fix the cause, and watch it pass.
6. Search for the same mistake elsewhere, remove your probes, and run the wider tests.

Undo a fix that did not help before you try the next. After two of those, one of your assumptions is false: list them, and check each. A retry, a longer timeout or a swallowed error hides a cause and fixes nothing.

Report the cause, the evidence for it, the fix and how you checked it.`

const VERIFY_BEFORE_DONE = `---
description: Prove that a large or risky change works before calling it done
---
Back each claim that you are about to make with something that you saw after your last edit.

1. Reread the request, and list what it asks for, the small print too.
2. For each item, choose the check that would fail if you were wrong. Take the commands from the project's instructions, manifest or CI.
3. Run the tests, type check, linter and build that apply. Read the output: a run of no tests, a skipped test or a cached result proves nothing.
4. Use the change as its user would: run the program, call the endpoint, open the page. Try one bad input too.
5. Read your full diff for leftovers: debugging output, stray files, secrets, weakened tests, changes that nobody asked for.
6. If a check fails, fix the cause and run the checks again. Call a failure old only after you have seen it without your change.

Report each item as verified, with the command and its result, or as not verified, with the reason.`

const COMMIT_SPLIT = `---
description: Propose atomic commits for the uncommitted work, and change nothing
argument-hint: "[how to group them]"
disable-model-invocation: true
disallowed-tools: Bash, Edit, Write, NotebookEdit, Agent
---
Propose how to split this work into commits. You can only read.

Status:
!\`git status --short --untracked-files=all\`

Staged:
!\`git diff --cached --no-ext-diff --no-textconv\`

Not staged:
!\`git diff --no-ext-diff --no-textconv\`

Recent subjects, for their style:
!\`git log --all --max-count=10 --format=%s\`

Read the new files, and the rest of any diff that was truncated. Then group the changes so that each commit has one purpose, and builds and passes its tests without the later ones. A test, a lock file or a document goes with the change that it belongs to. Renames and reformatting go apart from changes of behaviour.

For each commit, in order, give its message, its files, and the commands that would make it. Where one file is split between commits, say which hunks go where. Place every change once, and list apart whatever should not be committed, such as secrets or build output. If there is nothing to commit, or one commit is right, say so.`

/** Descriptions are short, since each one that is listed to the model adds tokens to every request. */
export const BUNDLED_SKILLS = {
  'review-changes': REVIEW_CHANGES,
  'systematic-debugging': SYSTEMATIC_DEBUGGING,
  'verify-before-done': VERIFY_BEFORE_DONE,
  'commit-split': COMMIT_SPLIT,
}
