export const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index)

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN
