import { expect, test } from 'vitest'
import { stripAnsi } from '../src/util/text.ts'

test.each([
  ['\x1B[1;38:5:9mred\x1B(B\x1B[m', 'red'],
  ['\x1B[?25l\x9B2Kline\x1B7', 'line'],
  ['\x1B]8;;https://a.test\x1B\\link\x1B]8;;\x07', 'link'],
  ['\x1B]0;never closed \x1B[0mkept\x07', '0;never closed kept\x07'],
])('stripAnsi turns %j into %j', (text, plain) => expect(stripAnsi(text)).toBe(plain))
