import { basename } from 'node:path'

const PRIVILEGE_COMMANDS = new Set(['sudo', 'sudoedit', 'doas', 'su', 'pkexec', 'run0'])

const SECRET_NAME =
  /^(?:\.env(?:\..+)?|.+\.env|\.envrc|\.(?:netrc|npmrc|pypirc|pgpass|git-credentials)|id_(?:rsa|dsa|ecdsa|ed25519)|.+\.(?:pem|key|p12|pfx|jks|keystore)|\.?(?:secrets?|credentials)\.(?:json|ya?ml|toml|ini|txt))$/i
const SECRET_DIRECTORY = /\/\.(?:ssh|aws|gnupg|kube|secrets)(?:\/|$)/
const TEMPLATE = /(?:^|\.)(?:example|sample|template|dist)(?:\.|$)/i

/** Programs accept any prefix of a long flag. */
const isAbbreviation = (word: string, flag: string): boolean =>
  word.length > 2 && flag.startsWith(word.replace(/=.*/s, ''))

function listFlags(args: string[]): string[] {
  const end = args.indexOf('--')
  return args.slice(0, end < 0 ? undefined : end).filter((arg) => arg.startsWith('-'))
}

/** With no terminal to prompt on, `rm -r` removes as much as `rm -rf`. */
const isRecursive = (flag: string): boolean => /^-[a-z]*r/i.test(flag) || isAbbreviation(flag, '--recursive')

const isForce = (flag: string): boolean =>
  /^-[a-np-z\d]*f/.test(flag) || isAbbreviation(flag, '--force-with-lease') || isAbbreviation(flag, '--mirror')

/** Returns a noun phrase for the hazard in one command, if the command is reserved for the think tier. */
export function describeCommandHazard([program = '', ...args]: string[]): string | undefined {
  if (PRIVILEGE_COMMANDS.has(program)) return `A command run through ${program}`
  if (program === 'rm' && listFlags(args).some(isRecursive)) return 'A recursive rm'
  if (program !== 'git' || args[0] !== 'push') return undefined
  return listFlags(args).some(isForce) || args.some((arg) => arg.startsWith('+')) ? 'A force push' : undefined
}

export function isSecretFile(path: string): boolean {
  const name = basename(path)
  return SECRET_DIRECTORY.test(path) || (SECRET_NAME.test(name) && !TEMPLATE.test(name))
}
