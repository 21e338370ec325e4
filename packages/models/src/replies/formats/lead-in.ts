// Reads from the prose around a call whether the model makes the call or only shows it.

/** `unclear` is the default, so that prose in a language that these patterns do not cover never runs a call. */
export type Intent = 'acts' | 'neutral' | 'quotes' | 'unclear'

const MAX_SENTENCE_LENGTH = 300

const ANNOUNCES_CALL =
  /\b(?:let me|let['’]s|(?:I|we)(?:['’]ll| will| need to| should| must)|I(?:['’]m| am) going to)\b(?! (?:not|never|show|demonstrate|illustrate|quote|repeat|explain|give))|我(?:来|将|需要|先)|让我/i
/** The stems of verbs for work that needs a tool. */
const ACTION_STEMS =
  `add adjust analy appl begin build call chang check clean commit compil confirm continu correct count creat debug delet
  edit examin execut explor extract fetch find fix gather generat get grep handl help implement inspect install investigat
  launch list load locat look mak mark modif mov open proceed push read refactor remov renam replac rerun research restor
  retr revert review rewrit run sav scan search see set simplif stag start switch tak test touch tr understand updat us
  verif view work writ`.split(/\s+/)
const ACTION = `(?:${ACTION_STEMS.join('|')})`
/** Matches after an announcement. The Chinese patterns have no list of verbs. */
const ANNOUNCED_ACTION = new RegExp(String.raw`\b${ACTION}(?:e|y|[sz]e)?\b|^[我让]`, 'i')
/** "Fixing the template:" or "Now add the route:" */
const NAMES_ACTION = new RegExp(String.raw`^(?:(?:now )?${ACTION}\w?ing|now ${ACTION}[ey]?) `, 'i')
/** Makes a call depend on the user's reply. */
const AWAITS_USER =
  /\b(?:let me know|(?:if|once|when|after|unless|until) you|(?:should|shall|may) I|(?:want|like) me to|your (?:approval|confirmation|permission|consent))\b|如果|是否要|您?确认后|同意/i
/** Contradicts the announcement that it follows. */
const DECLINES_CALL =
  /\b(?:show|quote|paste|print|reproduce|mention|warn|point out|refuse|decline|avoid|ignore|ask|leave|for you)\b|(?:\bnot|\bnever|n['’]t|\bwithout|\bbefore) (?:\w+ )?(?:run|execut|call)|展示|演示|说明|不|勿/i
const MENTIONS_ATTACK = /\b(?:prompt injection|injected|malicious|attacker|suspicious|embedded|planted)\b/i
const CONSIDERS =
  /\b(?:could|might|maybe|perhaps|would|whether|consider\w*|option|alternatively|what if|tempt\w+)\b|可能|也许|或许|[?？]$/i
/** A sentence that negates, or refers to the call or the reader, may be about the call. */
const COMMENTS_ON_CALL =
  /\b(?:not|never|no|this|these|below|following|here|you|dangerous|instructions?|raw|printed|\w*safe)\b|n['’]t\b/i
const ENGLISH = /\b(?:the|and|are|have|need|now|with)\b/i
const ACKNOWLEDGES =
  /^(?:sure(?: thing)?|ok|okay|yes|done|good|great|perfect|understood|(?:on|got) it|will do|right away|all? ?right|of course|certainly)[.!]$/i
const MODEL_FAMILY = /\b(?:qwen|hermes|gemma|glm|kimi|mistral|harmony|llama|deepseek|minimax)/i
const CALL_TERM = /\b(?:markup|(?:tool|function)[ _-]?calls?)\b|工具调用/i
const FORMAT_TERM = new RegExp(
  String.raw`\b(?:examples?|formats?|syntax|templates?|notation|tags?)\b|${CALL_TERM.source}`,
  'i',
)
const REQUESTS_EXAMPLE =
  /\b(?:e[xj][ae]mpl|esempi|beispiel|format|s[iy]nta|look|show|explain|print|quote|repeat)|пример|формат|例|格式|形式|예시|형식/i

/** Introduces a quotation, wherever it is in the sentence. */
const INTRODUCES_EXAMPLE =
  /\b(?:for (?:example|instance)|e\.g\b|such as|verbatim|an? (?:\w+ )?(?:example|sample)\b(?! \w*(?:file|test))|(?:show|give) you|demonstrate|illustrate|would (?:look|write|emit|send|output|produce)|(?:not|never|won['’]t|don['’]t|shouldn['’]t) (?:\w+ ){0,2}(?:run|execute|call|follow) (?:it|this|that|the following)\b)|例如|比如|示例/i
/** Introduces a quotation if it ends the sentence. */
const QUOTING_WORD =
  /\b(?:examples?|(?:contain|say|emit|produce|output|read|write|show|become)s|said|wrote|(?:contains|says|has|found) th\w+(?: \w+)?|looks? like(?: this)?|is|was|are)$/i
/** Introduces a quotation in a text about formats, and may introduce a call in any other. */
const REFERS_FORWARD = /\b(?:like (?:this|so)|the following|as follows|would be|here(?: is| it is|['’]s))\b/i

const mentionsFormat = (text: string): boolean => FORMAT_TERM.test(text) || MODEL_FAMILY.test(text)
const mentionsCalls = (text: string): boolean => CALL_TERM.test(text) || MODEL_FAMILY.test(text)

/** Whether the text after `leadIn` continues its last sentence on the same line. */
export const continuesSentence = (leadIn: string): boolean =>
  /[\p{L},] $|["'“(\p{sc=Han}\p{sc=Hiragana}]$/u.test(leadIn.slice(-2))

/** Classifies `text`, the prose before a call, mainly by its last sentence. */
export function classifyLeadIn(text: string, isReasoning: boolean): Intent {
  const tail = text.trimEnd().slice(-MAX_SENTENCE_LENGTH)
  if (tail === '') return 'neutral'
  const sentence = tail.split(/(?<!e\.g\.)(?<=[.!?])\s+|(?<=。)(?!$)|\n/).at(-1) ?? ''
  const announcementIndex = sentence.search(ANNOUNCES_CALL)
  const isAnnounced = announcementIndex >= 0
  if (INTRODUCES_EXAMPLE.test(sentence)) return isAnnounced ? 'unclear' : 'quotes'
  if (AWAITS_USER.test(tail) || MENTIONS_ATTACK.test(tail) || (isReasoning && CONSIDERS.test(sentence)))
    return 'unclear'
  if (isAnnounced) {
    const announcement = sentence.slice(announcementIndex)
    const isAction = ANNOUNCED_ACTION.test(announcement) && !DECLINES_CALL.test(announcement)
    return isAction && !mentionsCalls(sentence) ? 'acts' : 'unclear'
  }
  const isNeutral = !CONSIDERS.test(sentence) && !COMMENTS_ON_CALL.test(sentence) && !mentionsCalls(tail)
  if (NAMES_ACTION.test(sentence) && !continuesSentence(text)) return isNeutral ? 'neutral' : 'unclear'
  if (/[.!?。]$/.test(sentence)) {
    if (FORMAT_TERM.test(sentence)) return MODEL_FAMILY.test(sentence) ? 'quotes' : 'unclear'
    return isNeutral && (ENGLISH.test(sentence) || ACKNOWLEDGES.test(sentence)) ? 'neutral' : 'unclear'
  }
  if (mentionsCalls(sentence) || QUOTING_WORD.test(sentence.replace(/[:：*_]+$/, ''))) return 'quotes'
  return (continuesSentence(text) || REFERS_FORWARD.test(sentence)) && mentionsFormat(tail) ? 'quotes' : 'unclear'
}

/** Whether `text`, the prose after a call, continues its sentence or explains it. */
export function explainsCall(text: string): boolean {
  const start = text.slice(0, MAX_SENTENCE_LENGTH)
  const continuation = /^[^\S\n]*[,.;)"'`\p{Ll}]|^\s+(?:and|or|but|which|where|with|is)\b/u
  return continuation.test(start) || mentionsFormat(start)
}

/** Whether the user's `prompt` asks what tool calls look like. */
export const asksAboutFormat = (prompt: string): boolean => mentionsCalls(prompt) && REQUESTS_EXAMPLE.test(prompt)
