import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ROOT } from '../../../scripts/checkout.js'
import { API_PAGE, renderApiPage } from '../../../scripts/declarations/api-page.ts'
import { compareNames, loadPluginApi } from '../../../scripts/declarations/api.ts'
import * as core from '../src/index.ts'

const { sections, events } = await loadPluginApi()

const entries = sections
  .flatMap(({ symbols }) => symbols)
  .toSorted(compareNames)
  .flatMap(({ name, description, members }) => {
    const kind = name in core ? 'value' : 'type'
    const memberEntries = members
      .filter((member) => kind === 'value' || member.name !== 'constructor')
      .map((member) => ({ ...member, kind: 'member', name: `${name}.${member.name}` }))
    return [{ kind, name, description }, ...memberEntries]
  })
  .concat(events.map((event) => ({ ...event, kind: 'event' })))

// After a deliberate change, run `npm test -- packages/core --update`. A removal breaks plugins.
test('the exports, their members and the events match the snapshot', async () => {
  const lines = entries.map(({ kind, name }) => (kind === 'member' ? `  ${name}\n` : `${kind} ${name}\n`))
  await expect(lines.join('')).toMatchFileSnapshot('api.snapshot.txt')
})

test('the module exports exactly the listed values', () => {
  const values = entries.filter(({ kind }) => kind === 'value').map(({ name }) => name)
  expect(Object.keys(core).toSorted()).toEqual(values.toSorted())
})

test('every export, member and event has a doc comment', () => {
  expect(entries.filter(({ description }) => !description).map(({ name }) => name)).toEqual([])
})

test('the reference page matches the output of `npm run reference`', async () => {
  expect(readFileSync(join(ROOT, API_PAGE), 'utf8')).toBe(await renderApiPage())
})
