import { randomInt } from 'node:crypto'
import { basename } from 'node:path'
import { UserError } from '@reins/base'

const ADJECTIVES = ['amber', 'brisk', 'calm', 'eager', 'keen', 'nimble', 'quiet', 'steady']
const NOUNS = ['bay', 'colt', 'dun', 'filly', 'mare', 'pony', 'roan', 'sorrel']

const PULL_REQUEST = /^(?:#|https?:\/\/.+\/(?:pull|merge_requests)\/)(\d+)(?:[/?#].*)?$/

const pickRandom = (words: string[]): string => words[randomInt(words.length)] ?? ''

export const generateName = (): string =>
  `${pickRandom(ADJECTIVES)}-${pickRandom(NOUNS)}-${randomInt(0x1000, 0x10000).toString(16)}`

export const parsePullRequestNumber = (name: string): string | undefined => PULL_REQUEST.exec(name)?.[1]

/** Returns the directory name for `name`. It is always one level deep, so that no worktree is inside another. */
export function toDirectoryName(name: string): string {
  const number = parsePullRequestNumber(name)
  if (number) return `pr-${number}`
  const isPlain = /^[\p{L}\p{N}_][\p{L}\p{N}_.+/-]{0,63}$/u.test(name) && !/\.\.|\/\/|(?:[./]|\.lock)$/.test(name)
  if (isPlain) return name.replaceAll('/', '+')
  const rule = 'Use up to 64 letters, digits, dots, dashes, underscores and slashes.'
  throw new UserError('bad-name', `${JSON.stringify(name)} cannot name a worktree. ${rule}`)
}

export const getBranchName = (path: string): string => `worktree-${basename(path)}`
