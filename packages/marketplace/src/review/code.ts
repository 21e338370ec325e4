// Validates a plugin's in-process code without running it. This module loads a parser, so it is imported on use.
import { dirname } from 'node:path'
import { UserError } from '@reins/base'
import { getLineNumber, getNodeName, listExportedNames } from '@reins/base/javascript'
import type { Report } from '@reins/compat/diagnostics'
import type { LoaderEntry } from '@reins/runtime/boot'
import type { AnyNode } from 'acorn'
import { full } from 'acorn-walk'
import { flattenRows, isPath, readPatchRows, resolveModule } from '../load/patch.ts'
import { isFile, ModuleGraph } from './module-graph.ts'
import { isDependency, isResolvable } from './packages.ts'

export function checkPluginCode(patchFile: string, report: Report): void {
  const root = dirname(patchFile)
  const graph = new ModuleGraph(root, report)
  for (const { name } of listEnabledEntries(patchFile)) {
    const reportMissing = (reason: string): void =>
      report({ kind: 'broken', file: patchFile, message: `It names the module ${name}, which ${reason}.` })
    if (isPath(name)) {
      const file = resolveModule(name, patchFile)
      if (isFile(file)) checkEntryModule(graph, file, report)
      else reportMissing('is not a file')
    } else if (!isDependency(root, name) && !isResolvable(name, patchFile)) {
      reportMissing('is not a dependency in package.json. A path must start with "./"')
    }
  }
}

function listEnabledEntries(patchFile: string): LoaderEntry[] {
  try {
    return flattenRows(readPatchRows(patchFile)).filter(({ disabled }) => disabled !== true)
  } catch (error) {
    // `inspectComponents` reports an invalid patch.
    if (error instanceof UserError) return []
    throw error
  }
}

/** The loader mounts a module's default export if it has one, and otherwise its named exports. */
function checkEntryModule(graph: ModuleGraph, file: string, report: Report): void {
  graph.checkModule(file)
  const parsed = graph.getModule(file)
  if (!parsed) return
  const { program, source, isCommonJs } = parsed
  const exported = isCommonJs && !/\bexports\b/.test(source) ? [] : graph.listExports(file)
  if (!exported) return
  const findExport = (name: string): AnyNode | undefined =>
    program.body.find((statement) => listExportedNames(statement).includes(name))
  const defaultExport = findExport('default')
  if (!defaultExport && !exported.includes('apply')) {
    report({ kind: 'broken', file, message: 'It does not export `apply`.', fix: 'Add `export function apply(ctx)`.' })
  } else if (defaultExport && exported.includes('inject') && !hasInjectProperty(program)) {
    const message = 'The default export replaces the named exports, so `inject` is ignored.'
    const fix = 'Remove the default export, and export `apply` by name.'
    report({ kind: 'broken', file, line: getLineNumber(defaultExport), message, fix })
  }
}

/** Whether an object literal, a class or an assignment has a property named `inject`, as the default export needs. */
function hasInjectProperty(program: AnyNode): boolean {
  let isFound = false
  full(program, (node) => {
    if (node.type === 'Property' || node.type === 'PropertyDefinition') isFound ||= getNodeName(node.key) === 'inject'
    if (node.type === 'AssignmentExpression' && node.left.type === 'MemberExpression')
      isFound ||= getNodeName(node.left.property) === 'inject'
  })
  return isFound
}
