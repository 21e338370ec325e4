import { readFileSync } from 'node:fs'

for (const file of process.argv.slice(2)) {
  const text = readFileSync(file, 'utf8')
  console.log(text.split('\n').length - 1, text.split(/\s+/).filter(Boolean).length, file)
}
