import { renderEnvironmentPage } from './environment-page.ts'
import { createSettingsJsonSchema } from './json-schema.ts'
import { renderSettingsPage } from './settings-page.ts'

/** Returns the text of each generated file, by its path in the checkout. */
export function generateReferenceFiles(): Record<string, string> {
  return {
    'settings.schema.json': `${JSON.stringify(createSettingsJsonSchema(), null, 2)}\n`,
    'docs/reference/settings.md': renderSettingsPage(),
    'docs/reference/environment.md': renderEnvironmentPage(),
  }
}
