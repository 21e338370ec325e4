export { Credentials } from './credentials/store.ts'
export { type Flags, splitWords } from './launch/flags.ts'
export {
  isSafeMode,
  type Launch,
  resolveExistingDirectory,
  resolveLaunchPath,
  STRUCTURED_OUTPUT_TOOL,
  toLaunchOptions,
} from './launch/launch.ts'
export {
  throwUnsupported,
  UNSUPPORTED_FLAGS,
  UNSUPPORTED_SDK_OPTIONS,
  UNSUPPORTED_SUBCOMMANDS,
} from './launch/unsupported.ts'
export { childEnvironment, listCredentialNames } from './project/child-environment.ts'
export type { LaunchOptions, SettingSource } from './project/launch-options.ts'
export { type AppPaths, getUsageMirrorPath, getUsageMirrorRoot, resolveAppPaths } from './project/paths.ts'
export { Project } from './project/project.ts'
export { getTrustScope, listTrustedDirectories, setTrust } from './project/trust.ts'
export { type EnvName, isEnvName, readEnv, readExplicitEnv } from './settings/env/index.ts'
export { editSettings, getWritableSettingsFile, listSettingsFiles, TRUST_HINT } from './settings/load.ts'
export { listModelSettingsKeys, listModelSettingValues } from './settings/model-settings.ts'
export {
  API_KINDS,
  type ApiKind,
  createModelLimitsSchema,
  createPriceSchema,
  createProviderSchema,
  createRouteSchema,
  type Effort,
  EFFORTS,
  getSettingDefinition,
  isSettingKey,
  listSettings,
  type ModelLimits,
  PERMISSION_MODES,
  type PermissionMode,
  type Price,
  type ProviderEntry,
  type RouteEntry,
  type SettingKey,
  type SettingKeyWithValue,
  type SettingValue,
} from './settings/registry/index.ts'
export {
  defineSetting,
  getSettingSchema,
  getSourceLocation,
  type Setting,
  Settings,
  type SettingsLayer,
  type SettingsScope,
} from './settings/settings.ts'
