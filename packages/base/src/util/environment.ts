export type Environment = Readonly<Record<string, string | undefined>>

export function isEnvTruthy(variable: string | undefined): boolean {
  return /^(1|true|yes|on)$/i.test(variable ?? '')
}

export function isEnvFalsy(variable: string | undefined): boolean {
  return /^(0|false|no|off)$/i.test(variable ?? '')
}

/** Parses an environment variable that contains a count or a duration. Returns undefined for any other value. */
export function parseNonNegativeInteger(variable: string | undefined): number | undefined {
  return /^\d+$/.test(variable?.trim() ?? '') ? Number(variable) : undefined
}
