// `npm start`: sets the checkout up, then runs Reins as if the caller had typed `reins`.
import { createRequire } from 'node:module'
import { delimiter } from 'node:path'
import { PROGRAM } from './checkout.js'
import { setUpCheckout } from './set-up.js'

setUpCheckout()

const directory = process.env['INIT_CWD'] ?? process.cwd()
process.chdir(directory)
process.env['PWD'] = directory

// What npm added to the environment must not reach the user's commands, which would otherwise find our tools.
const path = (process.env['PATH'] ?? '').split(delimiter)
process.env['PATH'] = path.slice(path.findIndex((entry) => entry.endsWith('node-gyp-bin')) + 1).join(delimiter)
const npmVariables =
  /^(COLOR|INIT_CWD|NODE|npm_(command|execpath|node_execpath|lifecycle_.*|package_.*|config_(local_prefix|prefix|loglevel|user_agent)))$/
for (const name of Object.keys(process.env)) if (npmVariables.test(name)) delete process.env[name]

process.argv[1] = PROGRAM
createRequire(import.meta.url)(PROGRAM)
