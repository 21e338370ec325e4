import { decodeText, normalizeLineEndings } from '@reins/base'
import { replaceContent, replaceText } from '../../src/files/change/rewrite.ts'

export const applyEdit = (content, old_string, new_string, replace_all = false) =>
  replaceText('file', Buffer.from(content), { old_string, new_string, replace_all }).bytes

export const applyWrite = (content, newContent) => replaceContent('file', Buffer.from(content), newContent)

export const getDisplayedText = (bytes) => normalizeLineEndings(decodeText(bytes))
