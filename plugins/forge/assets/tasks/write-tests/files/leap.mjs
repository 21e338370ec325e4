const isLeap = (year) => year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0)

/** Months count from 1. */
export function daysInMonth(year, month) {
  if (month === 2) return isLeap(year) ? 29 : 28
  return [4, 6, 9, 11].includes(month) ? 30 : 31
}
