// Vitest's global set-up. Tests run the built program, however vitest was started.
export { buildIfStale as setup } from './set-up.js'
