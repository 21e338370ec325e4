// Sets the checkout up, then runs a command with the workspace's tools on its PATH.
import { spawnSync } from 'node:child_process'
import { ROOT } from './checkout.js'
import { getToolEnvironment, setUpCheckout } from './set-up.js'

setUpCheckout()

const [command = '', ...args] = process.argv.slice(2)
const { status, error } = spawnSync(command, args, { cwd: ROOT, env: getToolEnvironment(), stdio: 'inherit' })
if (error) throw error
process.exitCode = status ?? 1
