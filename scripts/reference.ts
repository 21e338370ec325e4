// `npm run reference`: regenerates the JSON Schema and the reference pages.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { generateReferenceFiles } from '../packages/config/scripts/files.ts'
import { ROOT } from './checkout.js'
import { API_PAGE, renderApiPage } from './declarations/api-page.ts'

for (const [path, text] of Object.entries({ ...generateReferenceFiles(), [API_PAGE]: await renderApiPage() })) {
  mkdirSync(dirname(join(ROOT, path)), { recursive: true })
  writeFileSync(join(ROOT, path), text)
}
