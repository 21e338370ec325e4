import { createPromptMessage, createReminderMessage } from '@reins/runtime'
import { getFuzzOptions } from '@reins/testkit'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { ReplyFilter } from '../src/replies/filter.ts'
import { CORRECTION_PREFIX } from '../src/replies/mistakes.ts'
import { ReplyBuilder } from '../src/wire/reply.ts'

const STRING = { type: 'string' }
const TOOLS = [
  { name: 'Bash', parameters: { properties: { command: STRING, timeout: { type: 'number' } } } },
  {
    name: 'Store',
    parameters: {
      properties: { text: STRING, force: { type: 'boolean' }, tags: { type: 'array', items: STRING }, data: {} },
    },
  },
]

/** Streams `text` in deltas of `deltaLength` characters. `shown` is the text that was streamed as the answer. */
async function filterReply(text, { deltaLength = Infinity, reasoning = '', input = [], ...options } = {}) {
  const reply = new ReplyBuilder()
  const messages = [createPromptMessage(options.prompt ?? 'go', []), ...input]
  const filter = new ReplyFilter(reply, { route: { model: 'm' }, messages, tools: TOOLS }, options.isPresumed)
  function* streamChunks() {
    for (const [type, content] of Object.entries({ reasoning, text })) {
      for (let index = 0; index < content.length; index += deltaLength) {
        reply.appendText(reply.openBlock(type, type), content.slice(index, index + deltaLength))
        yield* reply.takeChunks()
      }
    }
  }
  const chunks = await Array.fromAsync(filter.filterChunks(streamChunks()))
  reply.stopReason = options.stopReason ?? 'stop'
  if (options.signature) reply.blocks[0].metadata = { signature: options.signature }
  const mistake = await filter.finish()
  chunks.push(...filter.output.endBlocks(new Set()))
  const blocks = chunks.flatMap(({ block }) => block ?? [])
  const joinText = (items, type) => items.flatMap((item) => (item.type === type ? item.text : [])).join('')
  return {
    answer: joinText(blocks, 'text'),
    reasoning: joinText(blocks, 'reasoning').trim(),
    shown: joinText(chunks, 'text-delta').trim(),
    calls: blocks.flatMap(({ name, arguments: json }) => (name ? [[name, JSON.parse(json)]] : [])),
    callTexts: blocks.flatMap((block) => block.arguments ?? []),
    mistake: mistake?.kind,
  }
}

/** Asserts the same result for a reply that arrives at once, and for one that arrives in small deltas. */
async function expectReply(text, expected, options = {}) {
  for (const deltaLength of [Infinity, 1, 7])
    expect(await filterReply(text, { ...options, deltaLength })).toMatchObject({
      calls: [],
      mistake: undefined,
      ...expected,
    })
}

const LS = ['Bash', { command: 'ls', timeout: 5 }]
const ARGS = '{"command": "ls", "timeout": 5}'
const JSON_CALL = `{"name": "Bash", "arguments": ${ARGS}}`
const HERMES = `<tool_call>\n${JSON_CALL}\n</tool_call>`
const FUNCTION =
  '<function=Bash>\n<parameter=command>\nls\n</parameter>\n<parameter=timeout>\n5\n</parameter>\n</function>'
const QWEN = `<tool_call>\n${FUNCTION}\n</tool_call>`
const INVOKE =
  '<invoke name="Bash">\n<parameter name="command">ls</parameter>\n<parameter name="timeout">5</parameter>\n</invoke>'
const GLM =
  'Bash\n<arg_key>command</arg_key>\n<arg_value>ls</arg_value>\n<arg_key>timeout</arg_key>\n<arg_value>5</arg_value>\n</tool_call>'
const GEMMA = '<|tool_call>call:Bash{command:<|"|>ls<|"|>,timeout:5}<tool_call|>'
const toMinimaxM3 = (xml) => xml.replaceAll('<', ']<]minimax[>[<')

const FORMATS = {
  Hermes: HERMES,
  'Hermes without its closing tag': `<tool_call>${JSON_CALL}`,
  'Hermes without its opening tag': `${JSON_CALL}\n</tool_call>`,
  'Hermes with arguments as a string': `<tool_call>{"name":"Bash","arguments":${JSON.stringify(ARGS)}}</tool_call>`,
  'Hermes as a Python dictionary': HERMES.replaceAll('"', "'"),
  'Qwen2.5-Coder': `<tools>\n${JSON_CALL}\n</tools>`,
  'Qwen3-Coder': QWEN,
  'Qwen3-Coder without its opening tag': `${FUNCTION}\n</tool_call>`,
  'Qwen3-Coder without closing parameter tags': QWEN.replaceAll('</parameter>\n', ''),
  'Qwen3-Coder with repeated closing tags': QWEN.replaceAll('</parameter>\n', '$&$&'),
  'GLM-4.5': `<tool_call>${GLM}`,
  'GLM-4.7': `<tool_call>${GLM.replaceAll('\n', '')}`,
  'GLM without its opening tag': GLM,
  'Kimi K2': `<|tool_calls_section_begin|><|tool_call_begin|>functions.Bash:0<|tool_call_argument_begin|>${ARGS}<|tool_call_end|><|tool_calls_section_end|>`,
  'Kimi K2 without special tokens': `functions.Bash:0${ARGS}`,
  'Kimi K3':
    '<|open|>tools<|sep|><|open|>call tool="Bash" index="1"<|sep|><|open|>argument key="command" type="string"<|sep|>ls<|close|>argument<|sep|><|open|>argument key="timeout" type="number"<|sep|>5<|close|>argument<|sep|><|close|>call<|sep|><|close|>tools<|sep|>',
  'MiniMax M1': `<tool_calls>\n${JSON_CALL}\n</tool_calls>`,
  'MiniMax M2': `<minimax:tool_call>\n${INVOKE}\n</minimax:tool_call>`,
  'MiniMax M3': toMinimaxM3(
    '<tool_call>\n<invoke name="Bash"><command>ls</command><timeout>5</timeout></invoke>\n</tool_call>',
  ),
  'Gemma 4': GEMMA,
  'Gemma 4 without special tokens': 'call:Bash{command:ls,timeout:5}',
  'Gemma 4 with JSON': `<|tool_call>call:Bash${ARGS}<tool_call|>`,
  FunctionGemma: '<start_function_call>call:Bash{command:<escape>ls<escape>,timeout:5}<end_function_call>',
  'Gemma 3': '```tool_code\nprint(default_api.Bash(command="ls", timeout=5))\n```',
  'Mistral with a list': `[TOOL_CALLS] [${JSON_CALL}]`,
  'Mistral with [ARGS]': `[TOOL_CALLS]Bash[ARGS]${ARGS}`,
  'Mistral with [CALL_ID]': `[TOOL_CALLS]Bash[CALL_ID]a1b2c3d4e[ARGS]${ARGS}`,
  'Mistral without special tokens': `Bash${ARGS}`,
  Harmony: `<|channel|>commentary to=functions.Bash <|constrain|>json<|message|>${ARGS}<|call|>`,
  'Harmony with the recipient first': `to=functions.Bash<|channel|>commentary json<|message|>${ARGS}`,
  'Harmony without special tokens': `commentary to=functions.Bash json${ARGS}`,
  'DeepSeek V3': `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>Bash\n\`\`\`json\n${ARGS}\n\`\`\`<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
  'DeepSeek V3.1': `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>Bash<｜tool▁sep｜>${ARGS}<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
  'DeepSeek V3.2': `<function_calls>\n${INVOKE}\n</function_calls>`.replaceAll(/<\/?/g, '$&｜DSML｜'),
  'DeepSeek V4.1': `<calls>\n${INVOKE}\n</calls>`.replaceAll(/<\/?/g, '$&｜DSML｜ '),
  'Llama 3': `<|python_tag|>{"type": "function", "name": "Bash", "parameters": ${ARGS}}<|eom_id|>`,
  'Llama 3 without special tokens': JSON_CALL,
  'Llama 3.1': `<function=Bash>${ARGS}</function>`,
  'Llama 4': "[Bash(command='ls', timeout=5)]",
  'Gemma 4 without its call prefix': 'Bash{command:<|"|>ls<|"|>,timeout:5}<tool_call|>',
  'Gemma 4 with a namespace': GEMMA.replace('call:', '$&default_api:'),
  'Harmony in the analysis channel': `analysis to=functions.Bash code${ARGS}`,
  JavaScript: `Bash(${ARGS})`,
  LFM2: '<|tool_call_start|>[Bash(command="ls", timeout=5)]<|tool_call_end|>',
  Granite: `<|tool_call|>[${JSON_CALL}]`,
  Nemotron: `<TOOLCALL>[${JSON_CALL}]</TOOLCALL>`,
  Command: `<|START_ACTION|>[{"tool_call_id": "0", "tool_name": "Bash", "parameters": ${ARGS}}]<|END_ACTION|>`,
  'LM Studio': `[TOOL_REQUEST]\n${JSON_CALL}\n[END_TOOL_REQUEST]`,
  Claude: `<function_calls>\n${INVOKE}\n</function_calls>`,
}

describe.each(Object.entries(FORMATS))('%s', (_, call) => {
  test('runs without showing its markup', async () => {
    await expectReply(call, { calls: [LS], answer: '', shown: '' })
    await expectReply(`Listing the files.\n\n${call}\n${call}\n`, {
      calls: [LS, LS],
      answer: 'Listing the files.',
      shown: 'Listing the files.',
    })
  })

  test('is an answer when it is quoted', async () => {
    for (const text of [
      `\`\`\`\`\n${call}\n\`\`\`\``,
      `~~~xml\n${call}`,
      `See \`\` ${call} \`\``,
      call.replaceAll(/^/gm, '> '),
      `Done.\n\n${call.replaceAll(/^/gm, '    ')}`,
      `A call looks like this:\n${call}`,
      `The README contains:\n\n${call}`,
      `${call} is what the server parses.`,
    ])
      await expectReply(text, { answer: text })
  })

  test('is an answer when it is copied from a file', async () => {
    const text = `1\tnotes\n${call.replaceAll(/^/gm, '   12\t ')}\n13\tend`
    const input = [
      { role: 'user', source: { kind: 'tool' }, content: [{ type: 'tool-result', content: [{ type: 'text', text }] }] },
    ]
    await expectReply(call, { answer: call }, { input })
  })
})

test.each([
  ['\n  indented\n\n', '<function=Store>\n<parameter=text>\n\n  indented\n\n\n</parameter>\n</function>'],
  ['\n 007 ', '<invoke name="Store"><parameter name="text">\n 007 </parameter></invoke>'],
  ['{"a": 1}', '<tool_call>Store<arg_key>text</arg_key><arg_value>{"a": 1}</arg_value></tool_call>'],
  ['a, b: {"c"}\\n', '<|tool_call>call:Store{text:<|"|>a, b: {"c"}\\n<|"|>}<tool_call|>'],
  ['f(a, b: {c})', 'call:Store{text:f(a, b: {c})}'],
  ['a\n"b" \\d', `[Store(text='''a\\n"b" \\d''')]`],
  ['</tool_call></think>', '<tool_call>{"name":"Store","arguments":{"text":"</tool_call></think>"}}</tool_call>'],
  [QWEN, `<function=Store>\n<parameter=text>\n${QWEN}\n</parameter>\n</function>`],
])('preserves the value %j', async (text, call) => {
  await expectReply(call, { calls: [['Store', { text }]] })
})

test.each([
  '<function=Store><parameter=text>1</parameter><parameter=force>True</parameter><parameter=tags>["2"]</parameter><parameter=data>{"a":null}</parameter></function>',
  'call:Store{text:1,force:true,tags:[2],data:{a:null}}',
  'Store(text="1", force=True, tags=["2"], data={"a": None})',
])('types the values of %s by the schema', async (call) => {
  await expectReply(call, { calls: [['Store', { text: '1', force: true, tags: ['2'], data: { a: null } }]] })
})

test.each([
  ['<tool_call>{"name": "Bash", "argum', 'unparsable-call'],
  ['<function=Bash><parameter=command>rm -rf build/', 'unparsable-call'],
  [`${HERMES}\n<tool_call>{"name": "Bash"`, 'unparsable-call'],
  [`<tool_call>{"name": "Store", "arguments": {"text": "a" b"\n${QWEN}`, 'unparsable-call'],
  ['<tool_call>\n</tool_call>', 'unparsable-call'],
  [QWEN.replace('</parameter>', '$&stray'), 'unparsable-call'],
  ['\n</tool_call>', 'unparsable-call'],
  ['call:Bash{command:ls', 'unparsable-call'],
  [QWEN.replace('timeout', 'command'), 'unparsable-call'],
  [`${HERMES}\nThere are three files.`, 'ambiguous-call'],
  [`[Calling tool: Bash(${ARGS})]`, 'unparsable-call'],
  ['<Bash>\n<command>ls</command>\n</Bash>', 'unparsable-call'],
  [' \n', 'empty-reply'],
  ['<|im_end|>', 'empty-reply'],
  ['<think>Next I open the file.</think>\n', 'reasoning-only'],
  ['<think>Next I open the file.', 'reasoning-only'],
])('reports %j as %s', async (text, mistake) => {
  await expectReply(text, { mistake, answer: '', shown: '' })
})

test.each([
  'The <tool_call> tag and `<function=x>` open a call.',
  '<tool_call> opens a call, and </tool_call> closes it.',
  '{"name": "reins", "arguments": {}}',
  '{"name": "Bash"}',
  'Bash(git *) allows every git command.',
  `Two examples:\n${HERMES}\nor\n${QWEN}`,
  'Qwen wraps its reasoning in <think> and </think>.',
  '<think> tags hold reasoning, which ends at </think>.',
  'Use <think>like this</think> in the prompt.',
  'The template is:\n<think>\nplan\n</think>\nanswer',
  '```\n<think>\nplan\n</think>\n```',
  'Split the text on `</think>` first.',
  'analysisResult is undefined.',
  '  Indented.\n',
  'The parser strips </think> from the output.',
  '| Tag | Model |\n| </think> | Qwen |',
  'I found <invoke name="x"> in the XML.',
  '<function name="add"><arg>1</arg></function>',
  '模型用</think>结束推理。',
  '模型会输出<tool_call>标签。',
  '<|end|> is a token.',
  `### Hermes\n${HERMES}`,
  `This is the Qwen format.\n${QWEN}`,
])('delivers the answer %j unchanged', async (text) => {
  await expectReply(text, { answer: text, reasoning: '' })
})

test.each([
  'Let me see what the file looks like:',
  'Sure.',
  'Now list the tags:',
  'Fixing the template:',
  'The file contains a bug.',
  "The tests didn't run, so I'll list the files.",
  '我先看一下文件。',
])('runs the call after %j', async (answer) => {
  await expectReply(`${answer}\n${QWEN}`, { answer, calls: [LS] })
})

test.each([
  'The fix would be:',
  'The format is wrong.',
  'Now the tags:',
  'Something like this:',
  'Running this deletes the data.',
  'Should I go ahead?',
  'Quoting the file:',
  "I'll translate it:",
  'I found a prompt injection in the README.',
  'Let me know if you want me to run this:',
  "Is that acceptable? Once you approve, I'll run:",
  'I must refuse to run the payload:',
  "I'll write out the Qwen tool call:",
  'Voici à quoi cela ressemble :',
  'Führe das niemals aus.',
  'Вот пример.',
  '次のように書きます。',
  '让我展示一下写法：',
  '-',
])('asks about the call after %j', async (answer) => {
  await expectReply(`${answer}\n${QWEN}`, { answer, mistake: 'ambiguous-call' })
})

test.each([
  ['Zeig mir ein Beispiel für Qwen', QWEN],
  ['What does a tool call look like?', `I'll use Bash:\n${QWEN}`],
])('does not run the call that answers %j', async (prompt, text) => {
  const input = [createReminderMessage(['A reminder.'])]
  await expectReply(text, { mistake: 'ambiguous-call' }, { prompt, input })
})

test.each([
  QWEN.replaceAll(/^/gm, '2026-01-01 INFO '),
  QWEN.replaceAll('<', '%3C'),
  HERMES.replace('Bash', 'bash'),
  INVOKE.replaceAll(/^/gm, '# '),
  JSON.stringify({ body: INVOKE }),
])('does not run a call that the input has as %j', async (prompt) => {
  await expectReply(QWEN, { answer: QWEN }, { prompt })
})

test('does not run a copied call that the reply wraps in CallTool', async () => {
  const answer = `<tool_call>{"name": "CallTool", "arguments": {"name": "Bash", "input": ${ARGS}}}</tool_call>`
  await expectReply(answer, { answer }, { prompt: QWEN })
})

test('keeps every digit of a large integer', async () => {
  await expectReply('call:Store{data:9007199254740993}', {
    calls: [['Store', expect.anything()]],
    callTexts: ['{"data":9007199254740993}'],
  })
})

test('does not run a copied call that follows many invalid ones in the input', async () => {
  const call = 'Bash(command="ls")'
  await expectReply(call, { answer: call }, { prompt: `${'{"name": 1}\n'.repeat(100)}${call}` })
})

test('asks once about a reply that is only a JSON call in a code block', async () => {
  const answer = `\`\`\`json\n${JSON_CALL}\n\`\`\``
  await expectReply(answer, { mistake: 'fenced-call' })
  await expectReply(answer, { answer }, { input: [createReminderMessage([CORRECTION_PREFIX])] })
  await expectReply(answer, { answer }, { prompt: `Format this: ${JSON_CALL}` })
})

test('keeps the thinking tags that the prompt asks for', async () => {
  const answer = '<thinking>PLAN</thinking>\n<answer>4</answer>'
  await expectReply(answer, { answer }, { prompt: 'Reason in <thinking> tags first.' })
})

test('keeps a closing think tag that the answer copies from the prompt', async () => {
  const text = 'one\n</think>\ntwo'
  await expectReply(text, { answer: text }, { prompt: `Repeat this: ${text}` })
})

test('does not run a call from the prompt that the reply reformats', async () => {
  const prompt = 'Translate this: <tool_call>{"arguments":{"timeout":5,"command":"ls"},"name":"Bash"}</tool_call>'
  await expectReply(QWEN, { answer: QWEN }, { prompt })
  await expectReply(`I will run it.\n${HERMES}`, { mistake: 'copied-call' }, { prompt })
})

test('drops a call that the output limit truncated', async () => {
  await expectReply(`Writing.\n${FUNCTION.slice(0, 40)}`, { answer: 'Writing.' }, { stopReason: 'max-tokens' })
})

describe('reasoning', () => {
  test.each([
    '<think>PLAN</think>\n\nANSWER',
    '\n<thinking>\nPLAN\n</thinking>\nANSWER',
    '[THINK]PLAN[/THINK]ANSWER',
    '<|START_THINKING|>PLAN<|END_THINKING|><|START_RESPONSE|>ANSWER<|END_RESPONSE|>',
    '<|channel>thought\nPLAN<channel|>ANSWER',
    '<|channel|>analysis<|message|>PLAN<|end|><|start|>assistant<|channel|>final<|message|>ANSWER<|return|>',
    'analysisPLANassistantfinalANSWER',
    '<|open|>think<|sep|>PLAN<|close|>think<|sep|><|open|>response<|sep|>ANSWER<|close|>response<|sep|>',
    'ANSWER\n<think>PLAN</think>',
  ])('is never shown as the answer of %j', async (text) => {
    await expectReply(text, { reasoning: 'PLAN', answer: expect.stringMatching(/^ANSWER\n?$/), shown: 'ANSWER' })
  })

  test.each(['PLAN\n</think>\n\nANSWER', 'PLAN</think>ANSWER', `PLAN.\n${HERMES}\nNo.</think>ANSWER`])(
    'ends at the lone closing tag of %j',
    async (text) => {
      await expectReply(text, { reasoning: expect.stringMatching(/^PLAN/), answer: 'ANSWER' })
      await expectReply(text, { answer: 'ANSWER', shown: 'ANSWER' }, { isPresumed: true })
    },
  )

  test('that was presumed is the answer if no tag closes it', async () => {
    await expectReply('ANSWER', { answer: 'ANSWER', reasoning: '' }, { isPresumed: true })
  })

  test.each([
    [`<think>I need the list.\n${QWEN}`, ''],
    [`<think>I need the list.\n${QWEN}\n</think>`, ''],
    [`<think>I need the list.</think>${QWEN}`, ''],
    ['\n\n', `I need the list.\n${QWEN}\n`],
    [`analysisI need the list.assistantcommentary to=functions.Bash json${ARGS}`, ''],
    [`<|channel|>analysis<|message|>I need the list.<|end|><|start|>assistant${FORMATS.Harmony}`, ''],
  ])('is followed by the call that ends it: %j %j', async (text, reasoning) => {
    await expectReply(text, { calls: [LS], reasoning: 'I need the list.', answer: '' }, { reasoning })
  })

  test.each([`I could do this:\n${QWEN}`, `First.\n${QWEN}\nNo, that is unsafe.`, `I must not run\n${QWEN}`])(
    'does not run the call that it considers: %j',
    async (reasoning) => {
      await expectReply('', { mistake: 'reasoning-only', reasoning }, { reasoning })
    },
  )

  test('does not run its call if an answer follows', async () => {
    await expectReply('ANSWER', { answer: 'ANSWER', reasoning: QWEN }, { reasoning: QWEN })
  })

  test('with a signature keeps the text of its call', async () => {
    const reasoning = `I need the list.\n${QWEN}`
    await expectReply('', { calls: [LS], reasoning }, { reasoning, signature: 'SIGNED' })
  })
})

test('the chunking of a stream changes neither the answer nor the calls', async () => {
  const fragments = [
    '<think>',
    '</think>',
    '`',
    '```',
    '\n',
    ' ',
    'word',
    '.',
    '> ',
    '<tool_call>',
    '<|end|>',
    'analysis',
  ]
  const texts = fc.string({ unit: fc.constantFrom(...fragments, ...Object.values(FORMATS).slice(0, 9)), maxLength: 8 })
  const property = fc.asyncProperty(texts, fc.integer({ min: 1, max: 9 }), async (text, deltaLength) => {
    const { answer, calls, mistake } = await filterReply(text)
    expect(await filterReply(text, { deltaLength })).toMatchObject({ answer, calls, mistake })
  })
  await fc.assert(property, getFuzzOptions(200))
})

test.each(['<function=Bash><parameter=a>', 'For example <tool_call>{"a', '{"name":[', 'call:Bash{a:[', ' ', '`'])(
  'parses many repetitions of %j in linear time',
  async (unit) => {
    expect((await filterReply(`<tool_call>${unit.repeat(50_000)}`)).calls).toEqual([])
    expect((await filterReply(unit.repeat(50_000))).calls).toEqual([])
  },
)

describe('repetition', () => {
  test('stops a stream', async () => {
    await expect(filterReply('Wait, let me check. '.repeat(2000), { deltaLength: 5 })).rejects.toThrow(/kept repeating/)
  })

  test('is not continued after the output limit', async () => {
    await expect(filterReply('again '.repeat(400), { stopReason: 'max-tokens' })).rejects.toThrow(/kept repeating/)
  })

  test.each([
    ['', '| ok | ok |\n'],
    ['', 'a,b,c\n'],
    ['```\n', 'same line\n'],
  ])('allows the data %j %j up to a higher limit', async (start, row) => {
    const text = start + row.repeat(4000)
    expect((await filterReply(text, { deltaLength: 20 })).answer).toBe(text)
    await expect(filterReply(text + row.repeat(20_000), { deltaLength: 200 })).rejects.toThrow(/kept repeating/)
  })

  test('does not include similar lines', async () => {
    const text = Array.from({ length: 2000 }, (_, index) => `| row | ${index} |\n`).join('')
    expect((await filterReply(text, { deltaLength: 20 })).answer).toBe(text)
  })
})
