import type { PartialBlock, ReplyBuilder } from '../wire/reply.ts'
import { MarkdownTracker } from './markdown-tracker.ts'
import { HARMONY_ANALYSIS, type Marker, type MarkerIndex, matchMarker, REASONING_CLOSERS } from './markers.ts'

type TextType = 'text' | 'reasoning'

interface SplitterOptions {
  output: ReplyBuilder
  markers: MarkerIndex
  isReasoningPresumed: boolean
  /** Whether the message that the model answers contains `tag`, so that the answer probably quotes it. */
  isTagInInput: (tag: string) => boolean
}

const CONTEXT_LENGTH = 80
/** Matches the end of the text before a tag that the text introduces or refers to. */
const INTRODUCES_TAG =
  /(?:[:：]\s*|["'“(*]|[-|] |[\p{sc=Han}\p{sc=Hiragana}] ?|\b(?:an?|the|with|by|at|to|of|is|and|or|until|before|after|tag|token) )$/iu

/**
 * Writes one streamed text or reasoning block to `output`. Reasoning that is tagged inside text becomes a block of its
 * own, and everything from the first tool call marker on is withheld.
 */
export class BlockSplitter {
  /** The blocks of `output` that this splitter has opened. */
  readonly blocks: PartialBlock[] = []
  type: TextType
  /** The text from the first tool call marker on. */
  withheld = ''
  /** Whether the text ended reasoning that it had not started, because the chat template had. */
  hasLoneCloser = false

  readonly #output: ReplyBuilder
  readonly #markers: MarkerIndex
  readonly #isTagInInput: SplitterOptions['isTagInInput']
  /** Text that is yet to be classified, since it may be the start of a marker. */
  #pending = ''
  #tracker = new MarkdownTracker()
  #closers: Marker[] = []
  /** The end of the text that was written since `type` last changed. */
  #recentText = ''
  /** Leading whitespace, which is dropped if a marker follows it. */
  #whitespace = ''
  #followsMarker = false
  #isFramed = false
  /** Set while reasoning is only presumed: its opener, which is restored if no closer follows. */
  #presumedOpener: string | undefined
  #acceptsLoneCloser: boolean

  constructor(type: TextType, { output, markers, isReasoningPresumed, isTagInInput }: SplitterOptions) {
    this.#isTagInInput = isTagInInput
    this.#output = output
    this.#markers = markers
    this.type = type
    this.#acceptsLoneCloser = type === 'text' && !output.blocks.some((block) => block.type === 'reasoning')
    if (isReasoningPresumed && this.#acceptsLoneCloser) this.#startReasoning(REASONING_CLOSERS, '')
  }

  /** The text of the last block, if it has the current type. */
  get writtenText(): string {
    const last = this.blocks.at(-1)
    return last?.type === this.type ? last.text : ''
  }

  /** Whether the current text is in a code block or a tool call of the answer. */
  get isInCode(): boolean {
    return this.type === 'text' && (this.withheld !== '' || this.#tracker.isInCodeBlock)
  }

  push(text: string): void {
    if (this.withheld && this.type === 'text') this.withheld += text
    else this.#scan(this.#pending + text, false)
  }

  /** Classifies the remaining text. Only `withheld` is left to the caller. */
  end(): void {
    this.#scan(this.#pending, true)
    const opener = this.#presumedOpener
    if (opener === undefined) return
    const text = opener + this.writtenText + this.withheld
    for (const block of this.blocks) block.text = ''
    this.withheld = ''
    this.#switchType('text')
    this.#followsMarker = false
    this.#scan(text, true, opener ? 1 : 0)
  }

  /** Writes the first `length` withheld characters, and discards the rest. */
  release(length = this.withheld.length): void {
    const text = this.withheld.slice(0, length)
    const isTruncated = length < this.withheld.length
    this.withheld = ''
    // Reasoning that may end with a call is stored, but not streamed.
    if (this.type === 'reasoning' && '>}])'.includes(text.trimEnd().at(-1) ?? '.')) this.#openBlock().text += text
    else this.#write(isTruncated ? text.trimEnd() : text)
    const last = this.blocks.at(-1)
    if (isTruncated && last?.type === this.type) last.text = last.text.trimEnd()
  }

  /** Scans the withheld text again up to a lone closer, since a call before one was only a part of the reasoning. */
  rescanForLoneCloser(): boolean {
    const text = this.withheld
    if (this.type !== 'text' || !this.#acceptsLoneCloser) return false
    const closer = REASONING_CLOSERS.find((tag) => text.includes(tag) && !this.#isTagInInput(tag))
    if (!closer) return false
    const index = text.indexOf(closer)
    const tracker = new MarkdownTracker()
    for (const character of text.slice(0, index)) tracker.advance(character)
    const before = text.slice(Math.max(0, index - CONTEXT_LENGTH), index)
    if (tracker.peek(text.charAt(index)) === 'quoted' || INTRODUCES_TAG.test(before)) return false
    this.withheld = ''
    this.#endUnopenedReasoning(text.slice(0, index))
    this.#scan(text.slice(index), true)
    return true
  }

  /** No marker is recognized before `firstIndex`. */
  #scan(text: string, isFinal: boolean, firstIndex = 0): void {
    let start = 0
    let index = 0
    while (index < text.length) {
      const marker = index < firstIndex ? undefined : this.#findMarker(text, start, index, isFinal)
      if (marker === 'incomplete') break
      if (!marker) {
        this.#tracker.advance(text.charAt(index++))
        continue
      }
      const before = text.slice(start, index)
      if (marker.kind === 'call' || marker.kind === 'bare-call') {
        this.#write(before)
        this.withheld = this.type === 'text' ? text.slice(index) : marker.text
        start = index += this.withheld.length
      } else {
        this.#applyMarker(marker, before)
        start = index += marker.text.length
      }
    }
    this.#write(text.slice(start, index))
    this.#pending = text.slice(index)
  }

  /** The text from `start` to `index` has been classified, but not written. */
  #findMarker(text: string, start: number, index: number, isFinal: boolean): Marker | 'incomplete' | undefined {
    const character = text.charAt(index)
    const candidates = this.#markers.get(character)
    if (!candidates) return undefined
    const position = this.#tracker.peek(character)
    const getTextBefore = (): string =>
      (this.#recentText + text.slice(Math.max(start, index - CONTEXT_LENGTH), index)).slice(-CONTEXT_LENGTH)
    if (this.type === 'reasoning') {
      // Reasoning often has unbalanced backticks, so only an adjacent one quotes its closer.
      const closer = matchMarker(this.#closers, text, index, isFinal)
      if (closer && !(position === 'quoted' && getTextBefore().endsWith('`'))) return closer
    }
    if (position === 'quoted' || (position === 'inline' && /\w/.test(character))) return undefined
    const marker = matchMarker(candidates, text, index, isFinal)
    if (!marker) return undefined
    if (marker === 'incomplete') return marker
    if (marker.kind === 'call' || marker.kind === 'bare-call')
      return !this.withheld && (marker.kind === 'call' || position === 'boundary') ? marker : undefined
    const before = getTextBefore()
    const isFirst = before.trim() === '' && this.writtenText === '' && this.#tracker.isLineStart
    if (this.type === 'reasoning')
      return isFirst && this.#presumedOpener === '' && marker.kind === 'reasoning-start' ? marker : undefined
    if (isFirst) return marker
    if (marker.kind === 'frame') return this.#isFramed ? marker : undefined
    const isIntroduced = INTRODUCES_TAG.test(before) || this.#isTagInInput(marker.text)
    if (marker.kind === 'reasoning-end') return this.#acceptsLoneCloser && !isIntroduced ? marker : undefined
    if (marker.text === HARMONY_ANALYSIS) return undefined
    if (position === 'boundary' && !isIntroduced) return marker
    // The text mentions an opener, so the closer that follows belongs to the mention.
    this.#acceptsLoneCloser = false
    return undefined
  }

  #applyMarker({ kind, text, closers = [] }: Marker, before: string): void {
    this.#isFramed ||= text.startsWith('<|')
    if (kind === 'reasoning-end' && this.type === 'text') return this.#endUnopenedReasoning(before)
    this.#write(before)
    if (kind === 'reasoning-start') return this.#startReasoning(closers, text === HARMONY_ANALYSIS ? text : undefined)
    if (kind === 'frame') {
      this.#tracker = new MarkdownTracker()
      this.#followsMarker = true
      return
    }
    this.hasLoneCloser ||= this.#presumedOpener === ''
    this.release()
    this.#switchType('text')
  }

  #startReasoning(closers: string[], presumedOpener: string | undefined): void {
    this.#switchType('reasoning')
    this.#closers = closers.map((text) => ({ text, kind: 'reasoning-end' }))
    this.#presumedOpener = presumedOpener
  }

  /** Converts the text so far to reasoning. A front end may have shown it as text, but the stored reply is right. */
  #endUnopenedReasoning(rest: string): void {
    const last = this.blocks.at(-1)
    if (last?.type === 'text') last.type = 'reasoning'
    this.type = 'reasoning'
    this.#write(rest)
    this.hasLoneCloser ||= this.#acceptsLoneCloser && this.writtenText !== ''
    this.#switchType('text')
  }

  #switchType(type: TextType): void {
    this.type = type
    this.#tracker = new MarkdownTracker()
    this.#recentText = this.#whitespace = ''
    this.#followsMarker = true
    this.#acceptsLoneCloser = false
    this.#presumedOpener = undefined
  }

  #write(text: string): void {
    if (text === '') return
    this.#recentText = (this.#recentText + text.slice(-CONTEXT_LENGTH)).slice(-CONTEXT_LENGTH)
    if (this.withheld) {
      this.withheld += text
      return
    }
    const last = this.blocks.at(-1)
    if (last?.type === this.type) return this.#output.appendText(last, text)
    if (!/\S/.test(text)) {
      this.#whitespace += text
      return
    }
    this.#output.appendText(this.#openBlock(), this.#followsMarker ? text.trimStart() : this.#whitespace + text)
  }

  /** Returns the last block if it has the current type, and otherwise a new one. */
  #openBlock(): PartialBlock {
    const last = this.blocks.at(-1)
    if (last?.type === this.type) return last
    const block = this.#output.openBlock(Symbol(), this.type)
    this.blocks.push(block)
    return block
  }
}
