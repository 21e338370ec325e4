import { existsSync, globSync } from 'node:fs'
import { basename, isAbsolute, join } from 'node:path'
import { findExecutables, readTextOrReport, statIfPresent } from '@reins/base'
import type { Project } from '@reins/config'

const MAX_SOURCED_FILES = 500
const ASSIGNMENT = /^\s*(?:export\s+)?(\w+)=(\S+)/gm
const PATH_WORD = /(?<![\w/])(?:~|\$\{?\w+\}?|(?=\/))"?\/[^\s;&|)]+/g
const SOURCE_LINE = /^[^#\n]*(?:\bsource\s|(?:^|[\s\\;&])\.\s|\bfor\s).*/gm

/** The user's shell, and the files that it reads at start-up. */
export interface StartupFiles {
  shell: 'bash' | 'zsh'
  executable: string
  directory: string
  /** In the order in which they are sourced. */
  fileNames: string[]
}

/** Uses only the launch environment, which no settings file or command can change. Any shell but zsh counts as bash. */
export function findStartupFiles({ options: { env }, paths: { home } }: Project, safePath: string): StartupFiles {
  const { SHELL: loginShell = '', ZDOTDIR: zshDirectory = '' } = env
  const shell = /^zsh\b/.test(basename(loginShell)) ? 'zsh' : 'bash'
  const names = basename(loginShell).startsWith(shell) ? [loginShell, shell] : [shell]
  const executable = names.flatMap((name) => findExecutables(name, { PATH: safePath }))[0] ?? `/bin/${shell}`
  if (shell === 'zsh') {
    const directory = isAbsolute(zshDirectory) ? zshDirectory : home
    return { shell, executable, directory, fileNames: ['.zshenv', '.zprofile', '.zshrc', '.zlogin'] }
  }
  const profile = ['.bash_profile', '.bash_login', '.profile'].find((name) => statIfPresent(join(home, name)))
  return { shell, executable, directory: home, fileNames: ['.bashrc', ...(profile ? [profile] : [])] }
}

/** Lists the start-up files that exist, and the files that they source by a path that is known without running them. */
export function listSourcedFiles({ directory, fileNames }: StartupFiles, home: string): string[] {
  const variables = new Map([['HOME', home]])
  const expandWord = (word: string): string =>
    word
      .replace(/["']/g, '')
      .replace(/^~/, () => home)
      .replace(/\$\{?(\w+)\}?/g, (_, name: string) => variables.get(name) ?? '*')
  const isScript = (path: string): boolean => existsSync(path) && statIfPresent(path)?.isFile() === true
  const files = new Set(fileNames.map((name) => join(directory, name)).filter(isScript))
  for (const file of files) {
    if (files.size > MAX_SOURCED_FILES) break
    const text = readTextOrReport(file, () => {}) ?? ''
    for (const [, name = '', value = ''] of text.matchAll(ASSIGNMENT))
      if (name !== 'HOME') variables.set(name, expandWord(value))
    const patterns = (text.match(SOURCE_LINE) ?? []).flatMap((line) => line.match(PATH_WORD) ?? []).map(expandWord)
    for (const path of globSync(patterns.filter((pattern) => /^\/[^*]/.test(pattern) && !pattern.includes('**'))))
      if (isScript(path)) files.add(path)
  }
  return [...files]
}
