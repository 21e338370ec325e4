import { expect, test } from 'vitest'
import { resolveProxy } from '../src/network/proxy.ts'

test.each([
  ['https://api.example.com', '', true],
  ['https://api.example.com', '*', false],
  ['https://api.example.com', 'other.test, .example.com', false],
  ['https://api.example.com', 'other.test EXAMPLE.com:443', false],
  ['https://api.example.com', 'example.com:8443,ample.com', true],
  ['https://10.1.2.3', '10.0.0.0/8', false],
  ['https://10.1.2.3', '192.168.0.0/16,10.0.0.0/99', true],
  ['https://[::1]', '::1', false],
  ['http://localhost:11434', '', false],
])('%s with NO_PROXY=%s uses the proxy: %s', (url, exempt, isProxied) => {
  expect(resolveProxy(new URL(url), { HTTPS_PROXY: 'proxy.test:3128', NO_PROXY: exempt })?.host).toBe(
    isProxied ? 'proxy.test:3128' : undefined,
  )
})
