import { expect, test } from 'vitest'
import { authorizeUrl } from '../src/guard.ts'

const DNS_RECORDS = {
  'example.com': ['93.184.215.14'],
  'mixed.example': ['93.184.215.14', '10.0.0.1'],
  'rebound.example': ['127.0.0.1'],
  intranet: ['192.168.0.9'],
}
const policy = {
  env: {},
  approved: new Set(['localhost:3000', '127.0.0.1:80', 'rebound.example:80', '10.0.0.1:80']),
  resolve: async (host) => DNS_RECORDS[host].map((address) => ({ address, family: 4 })),
}

test.each([
  ['https://example.com', ['93.184.215.14']],
  ['http://localhost:3000/a', ['127.0.0.1', '::1']],
  ['http://2130706433', ['127.0.0.1']],
])('routes %s to %j', async (url, addresses) => {
  expect((await authorizeUrl(new URL(url), policy)).addresses.map(({ address }) => address)).toEqual(addresses)
})

test.each(['localhost:3001', 'app.localhost:3000', '127.0.0.2', '[::1]:3000', '[::ffff:127.0.0.1]'])(
  '%s requires approval',
  (host) => expect(authorizeUrl(new URL(`http://${host}`), policy)).rejects.toMatchObject({ code: 'not-approved' }),
)

test.each([
  '10.0.0.1',
  '172.16.0.1',
  '100.64.0.1',
  '169.254.169.254',
  '168.63.129.16',
  '0.0.0.0:3000',
  '[fd00::1]',
  '[fe80::1]',
  '[::ffff:10.0.0.1]',
  '[64:ff9b::a00:1]',
  '[::]',
  'mixed.example',
  'rebound.example',
  'intranet',
])('blocks %s even if approved', (host) =>
  expect(authorizeUrl(new URL(`http://${host}`), policy)).rejects.toMatchObject({ code: 'private-address' }),
)

test.each(['content-autofill.googleapis.com', 'update.googleapis.com', 'connectivitycheck.gstatic.com'])(
  'blocks %s without a DNS lookup',
  (host) => expect(authorizeUrl(new URL(`https://${host}`), policy)).rejects.toMatchObject({ code: 'telemetry' }),
)

const behindProxy = { ...policy, env: { HTTPS_PROXY: 'proxy.test:3128', NO_PROXY: 'example.com' } }

test.each([
  ['https://unresolved.example', 'proxy.test:3128'],
  ['http://unresolved.example', 'proxy.test:3128'],
  ['https://example.com', undefined],
  ['https://localhost:3000', undefined],
])('behind a proxy, %s goes through %s', async (url, proxy) => {
  expect((await authorizeUrl(new URL(url), behindProxy)).upstream?.host).toBe(proxy)
})

test.each(['10.0.0.1', 'mixed.example', 'rebound.example', 'metadata.google.internal', 'wiki'])(
  'behind a proxy, %s is still blocked',
  (host) =>
    expect(authorizeUrl(new URL(`http://${host}`), behindProxy)).rejects.toMatchObject({ code: 'private-address' }),
)
