import { mockText, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { createVendorEnvironment, openConversation } from './support.ts'
import { APIS, createErrorResponse, startVendor } from './vendors/vendor.ts'

const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
)
const READ_IMAGE = mockToolCall('Read', { file_path: 'shot.png' })
const hasImage = ({ raw }) => raw.includes('iVBORw0KGgo')
const TEXT_ONLY = { models: { m: { images: false } } }

async function createImageEnvironment(vendors, settings?) {
  const testEnv = await createVendorEnvironment(vendors, settings)
  testEnv.write({ 'shot.png': PIXEL, 'copy.png': PIXEL })
  return testEnv
}

test.each(APIS)('%s receives an image from a tool result', async (api) => {
  const vendor = await startVendor(api, [READ_IMAGE])
  using testEnv = await createImageEnvironment({ vendor })
  await using reins = await openConversation(testEnv)
  await reins.send('go')
  expect(vendor.requests.map(hasImage)).toEqual([false, true])
  expect(vendor.requests[1].raw).not.toContain('ask_image')
})

test('the vision route describes an image once, even across a resume, and ask_image queries it again', async () => {
  const eyes = await startVendor('google', [mockText('A RED DOT'), mockText('ONE PIXEL')])
  const askAboutImage = (body) =>
    mockToolCall('ask_image', { image: /\[Image (\w+)/.exec(JSON.stringify(body.messages))[1], question: 'HOW BIG?' })
  const blind = await startVendor('openai', [
    READ_IMAGE,
    mockToolCall('Read', { file_path: 'copy.png' }),
    mockText('seen'),
    askAboutImage,
  ])
  using testEnv = await createImageEnvironment({ blind, eyes }, { ...TEXT_ONLY, routes: { vision: 'eyes/sees' } })
  expect(await testEnv.run(['-p', 'go'])).toMatchObject({ code: 0, stderr: '' })
  expect(await testEnv.run(['-p', 'more', '--continue'])).toMatchObject({ code: 0, stderr: '' })
  expect(blind.requests.some(hasImage)).toBe(false)
  expect(blind.requests.at(-1).raw).toMatch(/A RED DOT.*A RED DOT.*ONE PIXEL/)
  expect(eyes.requests.map(hasImage)).toEqual([true, true])
  expect(eyes.requests[1].raw).toContain('HOW BIG?')
})

test.each([
  ['there is no vision route', TEXT_ONLY, [], /"vision" under "routes"/],
  [
    'the vision route fails',
    { ...TEXT_ONLY, routes: { vision: 'blind/other' } },
    [createErrorResponse(400, 'It is broken')],
    /It is broken/,
  ],
  [
    'the vision route is text-only too',
    { ...TEXT_ONLY, routes: { vision: 'blind/m' } },
    [],
    /does not accept this image/,
  ],
  [
    'only the server knows that its model is text-only',
    {},
    [createErrorResponse(500, 'image input is not supported')],
    /cannot see an image/,
  ],
])('the turn continues, with a placeholder and one warning, when %s', async (_, settings, errorResponses, warning) => {
  const blind = await startVendor('openai', [READ_IMAGE, ...errorResponses, READ_IMAGE, mockText('went on')])
  using testEnv = await createImageEnvironment({ blind }, settings)
  await using reins = await openConversation(testEnv)
  expect(await reins.send('go')).toMatchObject({ kind: 'completed', text: 'went on' })
  expect(blind.requests.at(-1).raw).toContain('you cannot see it')
  expect(reins.notices).toEqual([expect.stringMatching(warning)])
})
