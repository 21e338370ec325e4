import type { Effects } from '../command.ts'
import { type OptionSyntax, splitWords } from '../options.ts'

/** A program whose operands all have the same role. */
export interface ProgramSpec extends OptionSyntax {
  kind: Effects['kind']
  operands: 'text' | 'list' | 'read' | 'write'
  /** Without operands, it accesses the working directory. */
  defaultsToCwd?: boolean
  /** The flags that make it write, run a command, or access more than its operands. */
  unsafe?: string
  /** The flags whose value is a file that it writes. */
  writes?: string
  /** The flags that make it recursive, or `true` if it always is. */
  recursive?: string | true
}

const defineAll = (names: string, program: ProgramSpec): [string, ProgramSpec][] =>
  splitWords(names).map((name) => [name, program])

const defineReader = (overrides: Partial<ProgramSpec> = {}): ProgramSpec => ({
  kind: 'read-only',
  operands: 'read',
  ...overrides,
})
const defineLister = (overrides: Partial<ProgramSpec> = {}): ProgramSpec => ({
  kind: 'read-only',
  operands: 'list',
  ...overrides,
})

const SORT_VALUED = `-k -t -o -S -T --key --field-separator --output --buffer-size --temporary-directory --sort --parallel
  --batch-size --compress-program --files0-from --random-source`

export const PROGRAMS = new Map<string, ProgramSpec>([
  ...defineAll('echo pwd true false : exit basename dirname seq sleep tr expr which type uname whoami id nproc', {
    kind: 'read-only',
    operands: 'text',
  }),

  ...defineAll('cat head tail nl tac rev fold expand unexpand column cmp comm paste od', defineReader()),
  ...defineAll('md5sum sha1sum sha256sum sha512sum shasum cksum', defineReader({ unsafe: '-c --check' })),
  ['base64', defineReader({ unsafe: '-o -i --output --input' })],
  ['wc', defineReader({ unsafe: '--files0-from' })],
  ['file', defineReader({ unsafe: '-f -m -C -z -Z --files-from --magic-file --compile --uncompress' })],
  ['cut', defineReader({ valued: '-b -c -d -f --bytes --characters --delimiter --fields --output-delimiter' })],
  [
    'sort',
    defineReader({
      valued: SORT_VALUED,
      writes: '-o --output',
      unsafe: '-o -T --output --temporary-directory --compress-program --files0-from --random-source',
    }),
  ],
  ['diff', defineReader({ recursive: true, unsafe: '-l -X --paginate --exclude-from' })],
  ['ls', defineLister({ defaultsToCwd: true, unsafe: '-L --dereference' })],
  ['du', defineLister({ defaultsToCwd: true, unsafe: '-L -X --dereference --files0-from --exclude-from' })],
  [
    'tree',
    defineLister({
      defaultsToCwd: true,
      unsafe: '-o -l -R -H --fromfile --fromtabfile --infofile --gitfile --hintro --houtro',
    }),
  ],
  ...defineAll('stat realpath readlink pushd', defineLister()),
  ...defineAll('mkdir rmdir touch', { kind: 'file-edit', operands: 'write', unsafe: '-m -r -f --mode --reference' }),
  ['rm', { kind: 'file-edit', operands: 'write', recursive: '-r -R --recursive' }],
  ...defineAll('tee truncate shred unlink', { kind: 'other', operands: 'write' }),
  ...defineAll('chmod chown chgrp', { kind: 'other', operands: 'write', recursive: '-R --recursive' }),
  ...defineAll(
    'awk gawk mawk less more bat strings xxd hexdump base32 iconv yq join pr fmt split csplit shuf zcat zgrep gzip bzip2 xz openssl',
    defineReader({ kind: 'other' }),
  ),
  ...defineAll('tar zip rsync scp ag ack', defineReader({ kind: 'other', recursive: true, defaultsToCwd: true })),
])
