import { isNestedTooDeeply, isRecord } from '@reins/compat/json'
import { ArgumentRepairer, type Repair } from './arguments.ts'
import { parseExactJson, parseLenientJson } from './json.ts'
import { matchToolNames } from './names.ts'
import { isObjectValue, type Schema } from './schema.ts'

/** A call as a model sends it. */
export interface RawToolCall {
  name: string
  /** JSON text, which may be malformed. */
  arguments: string
}

export interface RepairableTool {
  name: string
  parameters: Schema
  /** A thrown error counts as `false`. */
  isValid(input: Record<string, unknown>): boolean
}

const MAX_WRAPPER_DEPTH = 6

/**
 * Returns `call` with each mistake corrected that has only one reading. The name is returned unchanged or as that of a
 * member of `tools`, and the arguments unchanged or valid.
 */
export function repairToolCall(
  call: RawToolCall,
  tools: readonly RepairableTool[],
): { call: RawToolCall; repairs: Repair[] } {
  const [name, ...otherNames] = matchToolNames(
    call.name,
    tools.map((tool) => tool.name),
  )
  const tool = tools.find((other) => other.name === name)
  if (!tool || otherNames.length > 0) return { call, repairs: [] }
  const nameRepairs: Repair[] =
    tool.name === call.name ? [] : [{ kind: 'tool-name', detail: `${call.name} → ${tool.name}` }]
  const { json = call.arguments, repairs = [] } = repairArguments(call.arguments, tool) ?? {}
  return { call: { name: tool.name, arguments: json }, repairs: [...nameRepairs, ...repairs] }
}

function hasValidArguments(json: string, tool: Pick<RepairableTool, 'isValid'>): boolean {
  try {
    const input: unknown = JSON.parse(json)
    return isRecord(input) && !isNestedTooDeeply(input) && tool.isValid(input)
  } catch {
    return false
  }
}

function repairArguments(sent: string, tool: RepairableTool): { json: string; repairs: Repair[] } | undefined {
  if (hasValidArguments(sent, tool)) return undefined
  const repairer = new ArgumentRepairer(tool.name, tool.parameters)
  const repairs: Repair[] =
    parseExactJson(sent) === undefined ? [{ kind: 'json-syntax', detail: 'rewrote the arguments as valid JSON' }] : []
  const tryValue = (value: unknown, moreRepairs: Repair[]): ReturnType<typeof repairArguments> => {
    const json = JSON.stringify(value)
    return hasValidArguments(json, tool) ? { json, repairs: [...repairs, ...moreRepairs] } : undefined
  }
  try {
    let value = parseLenientJson(sent)
    if (value === undefined) value = sent
    // A tool without parameters gets `null` or `""` from some servers.
    else if (value === null || value === '') return tryValue({}, [{ kind: 'json-syntax', detail: `${sent} → {}` }])
    for (let depth = 0; depth < MAX_WRAPPER_DEPTH && value !== undefined; depth++) {
      if (isObjectValue(value)) {
        const unchanged = repairs.length > 0 ? tryValue(value, []) : undefined
        if (unchanged) return unchanged
        const repaired = repairer.repair(value)
        const result = repaired.repairs.length > 0 ? tryValue(repaired.value, repaired.repairs) : undefined
        if (result) return result
      }
      value = repairer.unwrap(value)
      repairs.push({ kind: 'wrapped-arguments', detail: 'removed a wrapper around the arguments' })
    }
  } catch (error) {
    // The schema or the input is too complex, and validation reports the original call.
    if (!(error instanceof RangeError)) throw error
  }
  return undefined
}
