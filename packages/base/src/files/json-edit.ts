import { mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import type { JsonPath } from '@reins/compat/json'
import { applyEdits, modify } from 'jsonc-parser'
import { decodeText, encodeText, isValidText } from '../util/encoding.ts'
import { UserError } from '../util/errors.ts'
import { parseJsonObject } from '../util/json-files.ts'
import { updateFile } from './update.ts'

/** Sets the value at a path. `undefined` removes it. */
export type JsonEdit = [path: JsonPath, value: unknown]

/**
 * Changes a JSON file, and preserves its comments, layout and encoding. `plan` is called again if another program
 * writes the file meanwhile.
 */
export async function editJsonFile(
  file: string,
  plan: (data: Record<string, unknown>) => JsonEdit[],
  newFileMode = 0o600,
): Promise<void> {
  mkdirSync(dirname(file), { recursive: true, mode: newFileMode & 0o077 ? 0o777 : 0o700 })
  const applyPlan = (current: Buffer = Buffer.alloc(0)): { bytes: Buffer | undefined } => {
    const before = decodeText(current) || '{}\n'
    const formattingOptions = { insertSpaces: !before.includes('\n\t'), tabSize: 2 }
    const after = plan(parseJsonObject(file, before)).reduce(
      (text, [path, value]) => applyEdits(text, modify(text, path, value, { formattingOptions })),
      before,
    )
    if (after === before) return { bytes: undefined }
    if (isValidText(current)) return { bytes: encodeText(after, current) }
    throw new UserError('not-utf8', `${file} is not UTF-8, so writing it would corrupt it. Save it as UTF-8.`)
  }
  await updateFile(file, applyPlan, { newFileMode })
}
