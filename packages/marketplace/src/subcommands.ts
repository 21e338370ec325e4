export { configurePlugin, inspectPlugin, prunePlugins, updateMarketplaces, updatePlugins } from './manage/actions.ts'
export type { ConsentContext, Review } from './manage/context.ts'
export { installPlugin } from './manage/install.ts'
export {
  createAvailableTable,
  createMarketplaceTable,
  createPluginTable,
  listAvailable,
  listInstalled,
  listMarketplaces,
} from './manage/listing.ts'
export { addMarketplace, removeMarketplace } from './manage/marketplaces.ts'
export { changeProfile, explainPackage, type Profile } from './manage/profiles.ts'
export { uninstallPlugin } from './manage/removal.ts'
export { disableAllPlugins, disablePlugin, enablePlugin } from './manage/enablement.ts'
export { type Scope, SCOPES } from './settings.ts'
export { COMPONENT_NAMES } from './scaffold/components.ts'
export { type InitOptions, initPlugin } from './scaffold/init.ts'
export { updatePluginTypes } from './scaffold/declarations.ts'
export { validatePluginPath } from './review/validate.ts'
