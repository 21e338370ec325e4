import { readFileSync } from 'node:fs'

const words = process.argv.slice(2)
const files = words.filter((word) => word !== '--json')
const unknown = files.find((word) => word.startsWith('-'))
if (unknown) {
  console.error(`Unknown flag ${unknown}`)
  process.exit(2)
}
const counts = files.map((file) => {
  const text = readFileSync(file, 'utf8')
  return { file, lines: text.split('\n').length - 1, words: text.split(/\s+/).filter(Boolean).length }
})
if (words.includes('--json')) console.log(JSON.stringify(counts))
else for (const count of counts) console.log(count.lines, count.words, count.file)
