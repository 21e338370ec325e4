import { runInNewContext } from 'node:vm'
import { Ajv, type Options, type ValidateFunction } from 'ajv'
import { Ajv2020 } from 'ajv/dist/2020.js'

const MAX_ISSUES = 10
const VALIDATION_TIMEOUT_MS = 1000

// As in the JSON Schema standard, `format` and unknown keywords are only annotations.
const OPTIONS: Options = {
  strict: false,
  validateFormats: false,
  validateSchema: false,
  meta: false,
  allErrors: true,
  logger: false,
  // Servers list a property that has a default as required, and then apply the default themselves.
  useDefaults: true,
}

/**
 * Returns a function that describes a value's validation errors, if any. If `schema` cannot be applied, validation is
 * left to the server.
 */
export function createValidator(schema: Record<string, unknown>): (value: unknown) => string | undefined {
  let validate = runWithTimeout(() => compileSchema(schema))
  return (value) => {
    const isValid = runWithTimeout(() => validate?.(structuredClone(value)))
    if (isValid === undefined) validate = undefined
    if (!validate || isValid) return undefined
    const issues = (validate.errors ?? []).slice(0, MAX_ISSUES).map(({ instancePath, message, params }) => {
      const detail = params['additionalProperty'] ?? params['allowedValues']
      return [instancePath.slice(1) || 'the input', message, detail && JSON.stringify(detail)].filter(Boolean).join(' ')
    })
    return issues.join('; ')
  }
}

/**
 * A pattern can backtrack, and references can loop or multiply, indefinitely. Only `vm` can interrupt synchronous code.
 */
function runWithTimeout<Result>(work: () => Result): Result | undefined {
  try {
    return runInNewContext('work()', { work }, { timeout: VALIDATION_TIMEOUT_MS })
  } catch {
    return undefined
  }
}

/** Few servers declare their draft, and many write patterns that are not valid with the `u` flag. */
function compileSchema(schema: Record<string, unknown>): ValidateFunction | undefined {
  const drafts = String(schema['$schema']).includes('draft-0') ? [Ajv, Ajv2020] : [Ajv2020, Ajv]
  for (const unicodeRegExp of [true, false]) {
    for (const Draft of drafts) {
      try {
        return new Draft({ ...OPTIONS, unicodeRegExp }).compile({ ...schema, $schema: undefined, $async: false })
      } catch {
        continue
      }
    }
  }
  return undefined
}
