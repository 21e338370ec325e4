import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { parseByteOrderMark, readFileHead, readText } from '@reins/base'
import type { Design } from './checker.ts'

/**
 * The checkers reject a byte order mark. Returns the design's path or, if any of `files` has a mark, its path among
 * temporary copies without marks.
 */
export function stripByteOrderMarks({ path, disposables }: Design, files: string[] = [path]): string {
  if (!files.some((file) => parseByteOrderMark(readFileHead(file, 3)).markLength > 0)) return path
  const { path: directory } = disposables.use(mkdtempDisposableSync(join(tmpdir(), 'reins-design-')))
  for (const file of files) {
    mkdirSync(dirname(join(directory, file)), { recursive: true })
    writeFileSync(join(directory, file), readText(file) ?? '')
  }
  return join(directory, path)
}
