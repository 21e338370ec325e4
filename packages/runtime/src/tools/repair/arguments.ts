import { isDeepStrictEqual } from 'node:util'
import { parseLenientJson } from './json.ts'
import { type Field, findParameter, isHarmlessField, toFieldText } from './parameters.ts'
import {
  acceptsValue,
  allowsType,
  createSchemaExpander,
  getProperties,
  isObjectValue,
  listAllowedValues,
  listRequired,
  type Schema,
} from './schema.ts'

export interface Repair {
  kind: 'tool-name' | 'json-syntax' | 'wrapped-arguments' | 'parameter-name' | 'argument-type' | 'extra-field'
  detail: string
}

interface Repaired<Value = unknown> {
  value: Value
  repairs: Repair[]
}

type Input = Record<string, unknown>

const WRAPPER_KEY = /^(?:arguments|args|input|parameters|params|properties|kwargs|tool_input|raw_arguments)$/
const EMPTY_TEXT = /^(?:null|None|undefined|)$/
const PATCH = /^\s*\*{3} Begin Patch[^]*\*{3} End Patch\s*$/
/** Bounds the work on a schema with nested unions, each of whose branches is tried. */
const MAX_VISITS = 200_000

/** Rewrites the arguments of one call to fit its tool's schema. A value that already fits is never changed. */
export class ArgumentRepairer {
  readonly #toolName: string
  readonly #schema: Schema
  readonly #expand: (schema: unknown) => Schema[]
  /** An MCP server may use undeclared fields, and gives its own meaning to each name. */
  readonly #isMcpTool: boolean
  #visitCount = 0

  constructor(toolName: string, schema: Schema) {
    this.#toolName = toolName
    this.#schema = schema
    this.#expand = createSchemaExpander(schema)
    this.#isMcpTool = toolName.startsWith('mcp__')
  }

  /** Removes one layer of encoding or wrapping from `value`. Returns undefined if it has none. */
  unwrap(value: unknown): unknown {
    // The models that know `apply_patch` were trained to send it a patch instead of JSON.
    if (typeof value === 'string')
      return this.#toolName === 'apply_patch' && PATCH.test(value) ? { input: value } : parseLenientJson(value)
    if (Array.isArray(value)) return value.length === 1 ? value[0] : undefined
    if (!isObjectValue(value)) return undefined
    const isToolName = (key: string): boolean => key === 'name' && value[key] === this.#toolName
    const [key = '', ...otherKeys] = Object.keys(value).filter((other) => !isToolName(other))
    const isDeclared = this.#expand(this.#schema).some((schema) => Object.hasOwn(getProperties(schema), key))
    return otherKeys.length === 0 && WRAPPER_KEY.test(key) && !isDeclared ? value[key] : undefined
  }

  /** The result may still be invalid. Throws a `RangeError` if the schema is too complex. */
  repair(input: Input): Repaired {
    return this.#repairValue(input, this.#schema, { key: '', isRequired: true, parent: {} }, true)
  }

  #repairValue(value: unknown, schema: unknown, field: Field, isRoot = false): Repaired {
    if (++this.#visitCount > MAX_VISITS) throw new RangeError(`The repair visited more than ${MAX_VISITS} values.`)
    const unchanged = { value, repairs: [] }
    const alternatives = this.#expand(schema)
    const accepting = alternatives.filter((alternative) => acceptsValue(alternative, value))
    if (accepting.length === 0) return this.#convertValue(value, schema, field) ?? unchanged
    if (Array.isArray(value))
      return selectOnlyReading(accepting.map((other) => this.#repairArray(value, other, field))) ?? unchanged
    if (!isObjectValue(value)) return unchanged
    const readings = accepting.flatMap((alternative) => {
      const reading = this.#repairObject(value, alternative, isRoot)
      return accepting.length === 1 || this.#fitsObject(reading.value, alternative) ? [reading] : []
    })
    return selectOnlyReading(readings) ?? unchanged
  }

  #repairArray(items: unknown[], schema: Schema, field: Field): Repaired {
    const tuple = [schema['prefixItems'], schema['items']].find(Array.isArray)
    const itemField = { ...field, isRequired: true, parent: undefined }
    const results = items.map((item, index) => this.#repairValue(item, tuple?.[index] ?? schema['items'], itemField))
    return { value: results.map(({ value }) => value), repairs: results.flatMap(({ repairs }) => repairs) }
  }

  #repairObject(input: Input, schema: Schema, isRoot: boolean): Repaired<Input> {
    const { value: parent, repairs } = this.#repairKeys(input, schema, isRoot)
    const properties = getProperties(schema)
    const entries: [string, unknown][] = []
    for (const [key, value] of Object.entries(parent)) {
      const undeclaredSchema = schema['patternProperties'] ? undefined : schema['additionalProperties']
      const valueSchema = Object.hasOwn(properties, key) ? properties[key] : undeclaredSchema
      const isRequired = listRequired(schema).includes(key)
      const isEmpty = isEmptyValue(value) || (isRoot && !this.#isMcpTool && value === 'none')
      const result = this.#repairValue(value, valueSchema, { key, isRequired, parent })
      if (isEmpty && !isRequired && !this.#accepts(valueSchema, result.value)) {
        repairs.push({ kind: 'extra-field', detail: `dropped the empty ${key}` })
      } else {
        entries.push([key, result.value])
        for (const repair of result.repairs) repairs.push(repair)
      }
    }
    return { value: Object.fromEntries(entries), repairs }
  }

  /** Renames and drops undeclared keys. Of two spellings with different values, one stays, and fails validation. */
  #repairKeys(input: Input, schema: Schema, isRoot: boolean): Repaired<Input> {
    const parameters = Object.keys(getProperties(schema))
    const isOwnRoot = isRoot && !this.#isMcpTool
    const isClosed = schema['additionalProperties'] === false || (isOwnRoot && !schema['additionalProperties'])
    const aliasScope = isOwnRoot ? this.#toolName : undefined
    const targets = new Map(
      Object.keys(input).map((key) => [
        key,
        parameters.includes(key) ? key : findParameter(key, parameters, aliasScope),
      ]),
    )
    const keysByTarget = Map.groupBy(targets.keys(), (key) => targets.get(key))
    const entries: [string, unknown][] = []
    const repairs: Repair[] = []
    for (const [key, value] of Object.entries(input)) {
      const target = targets.get(key)
      if (target === undefined) {
        if (isClosed && !this.#isMcpTool && isHarmlessField(key, value))
          repairs.push({ kind: 'extra-field', detail: `dropped ${key}` })
        else entries.push([key, value])
        continue
      }
      const isNeeded = isClosed || (listRequired(schema).includes(target) && !Object.hasOwn(input, target))
      const values = (keysByTarget.get(target) ?? []).map((other) => input[other]).filter((other) => other !== null)
      const isUnanimous = values.every((other) => isDeepStrictEqual(other, values[0]))
      if (key !== target && isNeeded && isUnanimous)
        repairs.push({ kind: 'parameter-name', detail: `${key} → ${target}` })
      entries.push(isNeeded && isUnanimous ? [target, values[0] ?? null] : [key, value])
    }
    return { value: Object.fromEntries(entries), repairs }
  }

  /** Converts a value that `schema` rejects. */
  #convertValue(value: unknown, schema: unknown, field: Field): Repaired | undefined {
    const converted = listConversions(value, this.#expand(schema), field).find((other) => this.#accepts(schema, other))
    if (converted === undefined) return undefined
    const result = this.#repairValue(converted, schema, field)
    return {
      value: result.value,
      repairs: [{ kind: 'argument-type', detail: `converted ${field.key}` }, ...result.repairs],
    }
  }

  #accepts(schema: unknown, value: unknown): boolean {
    return this.#expand(schema).some((alternative) => acceptsValue(alternative, value))
  }

  #fitsObject(input: Input, schema: Schema): boolean {
    const properties = getProperties(schema)
    return (
      listRequired(schema).every((key) => Object.hasOwn(input, String(key))) &&
      Object.entries(input).every(([key, value]) =>
        Object.hasOwn(properties, key)
          ? this.#accepts(properties[key], value)
          : schema['additionalProperties'] !== false,
      )
    )
  }
}

const isEmptyValue = (value: unknown): boolean =>
  value === null || (typeof value === 'string' && EMPTY_TEXT.test(value.trim()))

/** Prefers a reading that needs no repair. Returns undefined if the readings differ. */
function selectOnlyReading(readings: Repaired[]): Repaired | undefined {
  const [first] = readings
  return (
    readings.find(({ repairs }) => repairs.length === 0) ??
    (readings.every(({ value }) => value === first?.value || isDeepStrictEqual(value, first?.value))
      ? first
      : undefined)
  )
}

/** Yields the values that `value` may stand for, most literal first. */
function* listConversions(value: unknown, alternatives: Schema[], field: Field): Generator {
  if (value === null) return
  if (typeof value === 'string') {
    const key = normalizeEnumValue(value)
    const members = new Set(alternatives.flatMap((schema) => listAllowedValues(schema) ?? []))
    const matches = [...members].filter((member) => typeof member === 'string' && normalizeEnumValue(member) === key)
    if (matches.length === 1) yield matches[0]
    if (EMPTY_TEXT.test(value.trim())) return yield* value.trim() === '' ? [] : [null]
    let parsed = parseLenientJson(/^(?:true|false)$/i.test(value) ? value.toLowerCase() : value)
    while (typeof parsed === 'string') parsed = parseLenientJson(parsed)
    if (parsed !== undefined) yield parsed
    // Text that starts like JSON may be truncated, and text with a separator may be several items.
    if (!isObjectValue(parsed) && /^\s*[[{]|[,\n]/.test(value)) return
  } else {
    const stringSchema = alternatives.find((schema) => allowsType(schema, 'string'))
    const text = stringSchema && toFieldText(value, field, stringSchema)
    if (text !== undefined) yield text
  }
  if (!Array.isArray(value)) yield [value]
}

/** Ignores letter case, and separators between letters. Others are significant, as in `-name` and `1.1`. */
const normalizeEnumValue = (value: string): string =>
  value
    .trim()
    .toLowerCase()
    .replace(/(?<=[a-z])[ _-](?=[a-z])/g, '')
