import { setFlagsFromString } from 'node:v8'

/**
 * Makes V8 collect garbage earlier until the result is disposed. Its defaults let a gigabyte of short-lived objects add
 * over 100 MiB to the process. The flags must be restored, since a code cache is valid only for those it was saved with.
 */
export function limitHeapGrowth(): Disposable {
  setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=50')
  return { [Symbol.dispose]: () => setFlagsFromString('--semi-space-growth-factor=2 --heap-growing-percent=0') }
}
