const MAX_APPROACHES = 5
const MAX_SENTENCE_LENGTH = 160

/** A period inside a word, as in a file name, does not end a sentence. */
const SENTENCE = /(?:[^.!?。！？\n]|[.!?](?=\S)){1,1000}[.!?。！？]?/g
const NOT = String.raw`(?:n['\u2019]t| not|not)`
const REJECTION = new RegExp(
  [
    String.raw`(?:wo|will|would|does|do|did|can|could)${NOT} (?:\w+ly )?(?:work|help|fix|solve|scale|apply)\b`,
    String.raw`(?:is|was|are|['\u2019]s)${NOT} (?:the (?:root )?(?:cause|problem|issue|culprit|answer)|it|an option|viable|feasible|possible|going to work)\b`,
    String.raw`\b(?:can|should|must)${NOT} (?:just )?(?:use|rely on)\b`,
    String.raw`\brul(?:ed?|es|ing) (?:\S+ ){0,3}out\b`,
    String.raw`\b(?:dead end|no good|red herring|bad idea|wrong approach|scratch that|never mind|would (?:break|fail))\b`,
    String.raw`\btried\b.{0,200}\b(?:but|failed)\b`,
    String.raw`\b(?:that|this|it|approach|attempt) (?:also |still )?(?:fails|failed)\b`,
    String.raw`\b(?:I|we)(?:['\u2019]ll| will)? (?:reject|discard|abandon)`,
    '行不通|不可行|不行|排除|不起作用|不是原因',
  ].join('|'),
  'i',
)
/** A sentence that names its approach only by reference to the previous one. */
const BACK_REFERENCE =
  /^(?:(?:but|no|wait|hmm+|however|actually|oh|so|and)\b\W*)*(?:that|this|it|they|scratch|never mind|dead end|no good|ruled out|wo|does|did)(?:n['’]t)?\b|^(?:但|不过|这|不行)/i

/**
 * Returns the last few sentences of `reasoning` that reject an approach and start before the offset `end`. The patterns
 * are English and Chinese.
 */
export function findRejectedApproaches(reasoning: string, end: number): string[] {
  const approaches = new Set<string>()
  let previous = ''
  for (const { 0: match, index } of reasoning.matchAll(SENTENCE)) {
    if (index >= end) break
    const sentence = match.trim()
    if (sentence === '') continue
    const rejectionIndex = /[?？]$/.test(sentence) ? -1 : sentence.search(REJECTION)
    if (rejectionIndex >= 0) {
      const subject = BACK_REFERENCE.test(sentence) ? excerptSentence(previous, 0) : ''
      approaches.add(`${subject} ${excerptSentence(sentence, rejectionIndex)}`.trim())
    }
    previous = sentence
  }
  return [...approaches].slice(-MAX_APPROACHES)
}

/** Returns the part of a long `sentence` around the offset `focus`. */
function excerptSentence(sentence: string, focus: number): string {
  const start = Math.max(0, Math.min(focus - MAX_SENTENCE_LENGTH * 0.75, sentence.length - MAX_SENTENCE_LENGTH))
  const end = start + MAX_SENTENCE_LENGTH
  return `${start > 0 ? '…' : ''}${sentence.slice(start, end)}${end < sentence.length ? '…' : ''}`
}
