// Recognizes the syntax and the wording of an omission comment.

const OPENER = String.raw`\/\/+|\{?\/\*+|<!--|<%[#-]+|\{\{!-*|\{#|\(\*|\{-|@\*|<#|#+|--+(?:\[\[)?|"""|'''`
/** These also occur in code, so they open a comment only at the start of a line. */
const LINE_OPENER = String.raw`"(?:\.{3}|\/\/|_?comment)": *"|;+|%+|'|!|::|\*|"(?= )|REM\b|\.\.(?= )`
const COMMENT_LINE = new RegExp(String.raw`^(?:${OPENER}|${LINE_OPENER})`, 'i')
const TRAILING_COMMENT = new RegExp(String.raw`[\s{(\[>](?:${OPENER})`)
const CLOSER = /\*\/|-->|-*%>|#\}|\*\)|-+\}|\}\}|\*@|#>|\]\]|"""|'''/
/** Prose has no comments, but a placeholder there is set off in a similar way. `...rest` is spread syntax. */
const BARE_PLACEHOLDER = /^(?:\.{3}(?![\w$[({])|…|[[(].*[\])]$|\.{3}\w.*\.{3}$)/
const ELLIPSIS = /\.{3,}|[…⋮⋯]/

const CODE =
  '(?:code|content|file|implementation|logic|body|function|method|class|component|import|export|test|case|route|handler|style|rule|field|propert(?:y|ie)|prop|line|section|config|configuration|setting|definition|declaration|helper|module|script|markup|html|css|jsx|template|endpoint|entr(?:y|ie)|item|step|member|type|dependenc(?:y|ie)|document|text|cell|stuff)e?s?'
const REST = String.raw`(?:(?:the|all|all the|your) )?(?:rest|remainder|remaining|existing|previous|original|other|unchanged|everything(?: else)?)\b`
const UNCHANGED =
  '(?:unchanged|unmodified|untouched|not changed|(?:the )?same(?: as (?:before|above|(?:the )?original|previously))?|as (?:before|is|it was|they were)|as-is|intact|omitted|elided|truncated|not shown)'
const REMAINS = '(?:(?:is|are|remains?|stays?|continues?|left|kept) )*(?:exactly )?'
const WORDS = String.raw`(?:[\w'./(),-]+ )`

/** Each matches the whole text of a comment, in lower case and without its ellipses and brackets. */
const PHRASES = [
  `${REST},? ${WORDS}{0,6}${REMAINS}${UNCHANGED}(?: here| below| above)?`,
  `${REST} ${WORDS}{0,5}(?:(?:goes|go|continues?|remains?|stays?) )?here`,
  `${REST} (?:of )?${WORDS}{0,3}${CODE} (?:continues?|remains?|follows?)`,
  `(?:the )?(?:rest|remainder) of ${WORDS}{0,2}${CODE}`,
  `(?:your )?(?:existing|unchanged|previous|original|remaining) (?:code|content|implementation|logic)`,
  `${WORDS}{0,3}${CODE}(?: above| below)? ${REMAINS}(?:unchanged|unmodified|omitted|elided|(?:remains?|stays?) the same|same as before)`,
  `${WORDS}{1,5}(?:remains?|stays?) (?:unchanged|the same|as before)`,
  `${WORDS}{0,6}(?:omitted|removed|skipped|truncated|elided|unchanged|not shown),? (?:for brevity|to save space)`,
  `(?:keep|leave|retain) ${REST}(?: of(?: the)?)?(?: ${CODE})?(?: ${UNCHANGED})?`,
  `no (?:other |further )?changes(?: needed)?(?: below| above| here| (?:to|in) ${REST}.*)`,
  'unchanged(?: from (?:before|(?:the )?original))?|same as before|same code as before|snip',
]
const PHRASE = new RegExp(`^(?:(?:todo|note): )?(?:${PHRASES.join('|')})$`)
/** Every phrase has one of these. */
const KEYWORD =
  /rest|remain|exist|previous|original|other|everything|chang|modified|same|before|omit|elided|brevity|space|snip/
/** Next to an ellipsis, less evidence is needed. */
const ELIDED_PHRASE = new RegExp(
  `^(?:${REST}|(?:keep|same|more|and so on|etc)\\b)|\\b(?:unchanged|omitted|the same|as before)\\b|省略|不变|其余|现有|原有|既存|기존`,
)

/** The words for the code that is left out, and those that say that it still exists, in several languages. */
const REFERENCE_WORD =
  /\b(?:rest|remainder|remaining|existing|previous|original|others?|everything|all|prior|earlier|old|current|below|above)\b/
const PERSISTENCE_WORD =
  /\b(?:remains?|stays?|preserved?|retain(?:ed)?|kept|keep|leave|intact|identical|same(?! \w)|untouched|left out|as (?:in|is|originally|it (?:is|was)|they (?:are|were))|as-is|not (?:modified|changed|shown|repeated)|goes|here$)\b/
const FOREIGN_REFERENCE_WORD =
  /其余|其他|其它|剩余|原有|现有|以下|此处|代码|残り|既存|他の|나머지|기존|이하|остальн|reszta|geri kalan|còn lại|существующ|\b(?:rest[eo]?|restantes?|dem[aá]i?s|sisa|autres|altr[ei]|outr[oa]s|otr[oa]s|existentes?|restliche|bestehende)|übrige|övrig/
const FOREIGN_PERSISTENCE_WORD =
  /不变|省略|同上|原样|変更なし|同じ|そのまま|동일|생략|유지|그대로|同様|без изменений|bez zmian|aynı|giữ nguyên|прежн|как раньше|wie (?:zu)?vor|hetzelfde|ongewijzigd|tetap sama|sin cambios|no cambia|come prima|oförändra|sem altera|\bigua(?:l|is|les)\b|inalterad|inchangé|le même|identique|unverändert|gleich\b|invariat|uguale/
/** Each of these suffices in a loose wording. */
const OMISSION_WORD =
  /\b(?:unchanged|unmodified|omitted|elided|snipped|for brevity|as (?:before|above)$|no (?:other |further )?(?:change|modification)s?|same (?:\w+ )?as (?:in|above|before|(?:the )?(?:original|previous)))\b|^(?:truncated|abbreviated|etc)$|\b(?:same|continues(?: below)?)$/
/** A request to supply the code, or only its name. */
const CODE_REFERENCE = new RegExp(
  `^(?:todo: )?(?:insert|paste|copy|include|continue with) ${REST}.* ${CODE}\\b|^(?:your )?(?:existing|remaining|previous) ${WORDS}?${CODE}$`,
)
/** A comment with one of these explains the behaviour of code. */
const EXPLANATION_WORD =
  /\b(?:if|when|unless|until(?! line)|because|since|so|but|must|will|would|can|may|return(?:s|ed)?|verify|ensure|assert|expect|check)\b/

const ENDS_WITH_CODE_NOUN = new RegExp(`^${WORDS}{0,3}${CODE}$`)

const findOpener = (line: string): RegExpExecArray | null => COMMENT_LINE.exec(line) ?? TRAILING_COMMENT.exec(line)

export const isCommentLike = (line: string): boolean => findOpener(line) !== null || BARE_PLACEHOLDER.test(line)

/** `previous` is the line before `line`. A `phrase` is certain, and the other kinds also occur in real code. */
export function classifyComment(line: string, previous: string): 'phrase' | 'loose' | 'ellipsis' | undefined {
  const opener = findOpener(line)
  const [body = ''] = line.slice(opener ? opener.index + opener[0].length : 0).split(CLOSER)
  const text = body
    .toLowerCase()
    .replace(/\.{3,}|[…⋮⋯()[\]<>（）"]/g, ' ')
    .replace(/\s+/g, ' ')
    .replace(/^[ *_=-]+|[ *_=.,;:!。-]+$/g, '')
  const undecorated = body.replace(/^[\s([*_=-]+|[\s)\]*_=-]+$/g, '')
  const startsWithEllipsis = undecorated.search(ELLIPSIS) === 0
  const followsComment = opener?.index === 0 && previous.startsWith(opener[0])
  if (text === '') return startsWithEllipsis && !followsComment ? 'ellipsis' : undefined
  if (startsWithEllipsis && ENDS_WITH_CODE_NOUN.test(text)) return 'phrase'
  const endsWithEllipsis = /(?:\.{3}|…)$/.test(undecorated)
  if ((startsWithEllipsis || endsWithEllipsis) && ELIDED_PHRASE.test(text)) return 'phrase'
  // The end of a wrapped sentence can resemble a phrase.
  const isContinuation = followsComment && /[\w,]$/.test(previous) && !/^\s*[A-Z(]/.test(body)
  // "Should" states what a test expects.
  if (isContinuation || /\bshould\b/.test(text)) return undefined
  const hasForeignReference = FOREIGN_REFERENCE_WORD.test(text)
  if (hasForeignReference && FOREIGN_PERSISTENCE_WORD.test(text)) return 'phrase'
  // Compiling `PHRASE` takes about 50 ms.
  if (KEYWORD.test(text) && PHRASE.test(text)) return 'phrase'
  if (EXPLANATION_WORD.test(text)) return undefined
  const isLoose =
    OMISSION_WORD.test(text) ||
    CODE_REFERENCE.test(text) ||
    (REFERENCE_WORD.test(text) && PERSISTENCE_WORD.test(text)) ||
    (startsWithEllipsis && (endsWithEllipsis || hasForeignReference || REFERENCE_WORD.test(text)))
  return isLoose ? 'loose' : undefined
}
