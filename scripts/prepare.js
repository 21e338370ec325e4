// npm runs this before it packs the checkout, which is also how it installs from a git URL. pnpm runs it too, at the
// end of the install that `setUpCheckout` starts.
import { lstatSync, mkdirSync, realpathSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from './checkout.js'
import { setUpCheckout } from './set-up.js'

// pnpm runs it too, at the end of the very install that `setUp` starts.
if (!process.env['npm_config_user_agent']?.startsWith('pnpm/')) {
  removeSymlinkToClone()
  setUpCheckout()
  // Imported late, since it needs the dependencies that `setUpCheckout` installs.
  await import('./types.ts')
}

/**
 * To prepare a git clone, npm runs `npm install` in it. That inherits `--global`, and so turns the install directory
 * into a symlink to the clone. npm would then unpack through the symlink, delete the clone and report success.
 *
 * Creating the symlink also deletes whatever was unpacked in that directory. So the manifest names a bundled
 * dependency, which does not exist: npm unpacks a package that has one before it starts on any other.
 */
function removeSymlinkToClone() {
  const prefix = process.env['npm_config_global_prefix']
  if (!prefix || !process.env['_PACOTE_NO_PREPARE_']) return
  const target = join(prefix, 'lib/node_modules/reins')
  if (lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink() && realpathSync(target) === realpathSync(ROOT)) {
    rmSync(target)
    mkdirSync(target)
  }
}
