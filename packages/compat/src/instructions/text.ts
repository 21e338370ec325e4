import { countLines, normalizeText, splitMarkdown } from '../markdown/index.ts'

/** An `@path` in prose. Only the file system can tell whether it is a path or, for example, a username. */
export interface Import {
  /** The path as written, then without trailing punctuation. */
  candidatePaths: string[]
  line: number
}

export interface InstructionText {
  /** The text without HTML comments, which are not meant for the model. */
  text: string
  imports: Import[]
}

const IMPORT = /(?<![^\s([*_])@(?:"([^"\n]{1,1024})"|((?:\\ |\S){1,1024}))|\n/g

export function parseInstructions(source: string, firstLine = 1): InstructionText {
  const imports: Import[] = []
  let text = ''
  let line = firstLine
  let followsComment = false
  for (const segment of splitMarkdown(normalizeText(source))) {
    if (segment.kind !== 'comment') text += followsComment ? segment.text.replace(/^[ \t]*\n/, '') : segment.text
    followsComment = segment.kind === 'comment'
    if (segment.kind !== 'prose') line += countLines(segment.text)
    else {
      for (const [match, quoted, bare = ''] of segment.text.matchAll(IMPORT)) {
        if (match === '\n') line++
        else imports.push({ candidatePaths: quoted ? [quoted] : listCandidatePaths(bare.replaceAll('\\ ', ' ')), line })
      }
    }
  }
  return { text: text.trim(), imports }
}

function listCandidatePaths(path: string): string[] {
  return [...new Set([path, path.replace(/#.*/, '').replace(/[.,;:!?)\]*_'"]{1,8}$/, '')])].filter(Boolean)
}
