import { getErrorMessage, UserError } from '@reins/base'
import { isRecord } from '@reins/compat/json'
import { Ajv } from 'ajv'
import { Ajv2020 } from 'ajv/dist/2020.js'

export interface Schema {
  json: Record<string, unknown>
  /** Returns the validation errors of `value`, or undefined if it is valid. */
  getValidationErrors: (value: unknown) => string | undefined
}

export function compileSchema(text: string): Schema {
  try {
    const json: unknown = JSON.parse(text)
    if (!isRecord(json)) throw new TypeError('it must be an object')
    const Validator = String(json['$schema']).includes('2020-12') ? Ajv2020 : Ajv
    // As in the standard, `format` and unknown keywords are only annotations. An `$async` validator would accept every
    // value.
    const ajv = new Validator({ strict: false, validateFormats: false, allErrors: true, logger: false })
    const validate = ajv.compile({ ...json, $schema: undefined, $async: false })
    return {
      json,
      getValidationErrors: (value) => (validate(value) ? undefined : ajv.errorsText(validate.errors?.slice(0, 20))),
    }
  } catch (error) {
    throw new UserError('bad-schema', `--json-schema is not a valid JSON Schema: ${getErrorMessage(error)}`, {
      cause: error,
    })
  }
}
