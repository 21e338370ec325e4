import { existsSync, readFileSync } from 'node:fs'
import { stripTypeScriptTypes } from 'node:module'
import { dirname, extname, join } from 'node:path'
import { getErrorMessage, hasCode, listAncestorDirectories, suppressWarnings } from '@reins/base'
import { parseModule } from '@reins/base/javascript'
import type { Report } from '@reins/compat/diagnostics'
import type { Program } from 'acorn'
import { readJson } from '../store/json.ts'

export interface ParsedModule {
  program: Program
  /** The JavaScript that runs, in which types are replaced by spaces. */
  source: string
  isCommonJs: boolean
}

export const isScriptFile = (file: string): boolean => /\.[cm]?[jt]s$/.test(file)

/** Parses `file` as Node would load it, without running it. Returns undefined, and reports why, on a syntax error. */
export function parseModuleFile(file: string, report: Report): ParsedModule | undefined {
  try {
    const text = readFileSync(file, 'utf8').replace(/^\uFEFF/, '')
    const source = extname(file).endsWith('ts') ? suppressWarnings(() => stripTypeScriptTypes(text)) : text
    const format = getDeclaredFormat(file)
    if (format !== 'module') {
      try {
        return { source, program: parseModule(source, { sourceType: 'commonjs' }), isCommonJs: true }
      } catch (error) {
        // Without a declared format, Node retries the file as an ES module.
        if (format === 'commonjs') throw error
      }
    }
    return { source, program: parseModule(source), isCommonJs: false }
  } catch (error) {
    // acorn appends "(line:column)" to its message, and Node starts the stack with ":line".
    const [, message = '', suffixLine] = /^(.*?)\.?(?: \((\d+):\d+\))?$/s.exec(getErrorMessage(error)) ?? []
    const line = suffixLine ?? (error instanceof Error ? /^:(\d+)\n/.exec(error.stack ?? '')?.[1] : undefined)
    const fix = hasCode(error, 'ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX')
      ? 'Node only removes types, so use syntax that `erasableSyntaxOnly` allows.'
      : undefined
    report({ kind: 'broken', file, line: line === undefined ? undefined : Number(line), message: `${message}.`, fix })
    return undefined
  }
}

/** Returns the module format that the extension or the nearest package.json declares. */
function getDeclaredFormat(file: string): unknown {
  if (/\.m[jt]s$/.test(file)) return 'module'
  if (/\.c[jt]s$/.test(file)) return 'commonjs'
  const manifest = listAncestorDirectories(dirname(file))
    .map((directory) => join(directory, 'package.json'))
    .find((path) => existsSync(path))
  return manifest && readJson(manifest, () => {})?.data['type']
}
