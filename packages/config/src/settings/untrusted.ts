import { isRecord } from '@reins/compat/json'
import { listSettings, type TrustClass } from './registry/index.ts'

type Data = Record<string, unknown>

/** The keys that apply without trust. A leaf tests the value, and covers everything under its key. */
type KeyTree = Map<string, KeyTree | ((value: unknown) => boolean)>

/** Splits an untrusted project's settings into those that apply now and those that require trust. */
export const splitUntrusted = (data: Data): { data: Data; pendingTrust: Data } =>
  splitByAllowlist(data, buildKeyTree(['exempt', 'guard']))

export const extractRestrictiveSettings = (data: Data): Data => splitByAllowlist(data, buildKeyTree(['guard'])).data

function buildKeyTree(trustClasses: TrustClass[]): KeyTree {
  const root: KeyTree = new Map()
  for (const { key, trust, trustCondition = () => true } of listSettings()) {
    if (!trustClasses.includes(trust)) continue
    const path = key.split('.')
    let node: ReturnType<KeyTree['get']> = root
    for (const [index, name] of path.entries()) {
      if (!(node instanceof Map)) break
      node = node.getOrInsert(name, index === path.length - 1 ? trustCondition : new Map())
    }
  }
  return root
}

function splitByAllowlist(source: Data, tree: KeyTree): { data: Data; pendingTrust: Data } {
  const data: Data = {}
  const pendingTrust: Data = {}
  for (const [key, value] of Object.entries(source)) {
    const rule = tree.get(key)
    if (rule instanceof Map && isRecord(value)) {
      const inner = splitByAllowlist(value, rule)
      if (Object.keys(inner.data).length > 0) data[key] = inner.data
      if (Object.keys(inner.pendingTrust).length > 0) pendingTrust[key] = inner.pendingTrust
    } else if (typeof rule === 'function' && rule(value)) data[key] = value
    else pendingTrust[key] = value
  }
  return { data, pendingTrust }
}
