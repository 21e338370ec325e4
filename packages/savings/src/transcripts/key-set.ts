import { hash } from 'node:crypto'

/** A set of strings that stores a 52-bit hash of each. A `Set` of a million request IDs would take over 100 MB. */
export class KeySet {
  /** An open-addressing table, in which 0 is an empty slot. */
  #slots = new Float64Array(1024)
  #size = 0

  /** Returns false if `key` was already present. */
  add(key: string): boolean {
    if (!this.#insert(Number.parseInt(hash('sha256', key).slice(0, 13), 16) + 1)) return false
    if (++this.#size > this.#slots.length * 0.75) {
      const previous = this.#slots
      this.#slots = new Float64Array(previous.length * 2)
      for (const value of previous) if (value !== 0) this.#insert(value)
    }
    return true
  }

  #insert(value: number): boolean {
    const slots = this.#slots
    const mask = slots.length - 1
    let index = value & mask
    for (; slots[index] !== 0; index = (index + 1) & mask) if (slots[index] === value) return false
    slots[index] = value
    return true
  }
}
