// Generates the declarations of `@reins/core`. Packing runs this, and in a checkout so does `reins plugin init`.
import { buildTypesIfMissing } from './declarations/generate.ts'

await buildTypesIfMissing()
