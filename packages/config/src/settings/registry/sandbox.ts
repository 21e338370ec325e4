import * as z from 'zod/mini'
import { createNonEmptyString, createStringList, defineLenientList, type SettingDefinitions } from './definition.ts'

const FLAG = { schema: z.boolean, default: false }
const LIST = defineLenientList(createNonEmptyString)

/** A `mode` that is missing or is not `mask` is read as `deny`. */
function createCredentialMode() {
  // oxlint-disable-next-line promise/valid-params -- this is zod's `catch`
  return z.catch(z.enum(['deny', 'mask']), 'deny')
}

function createSigV4Schema() {
  const action = z.optional(z.enum(['deny', 'passthrough']))
  return z.object({ streaming: action, presigned: action, sigv4a: action })
}

export const SANDBOX_SETTINGS = {
  // Requires trust, because sandboxed commands run without approval.
  /** Runs commands in the sandbox */
  'sandbox.enabled': { ...FLAG, trust: 'required' },
  /** Exits if no sandbox is available */
  'sandbox.failIfUnavailable': { ...FLAG, trust: 'required' },
  /** Runs sandboxed commands without approval */
  'sandbox.autoAllowBashIfSandboxed': { schema: z.boolean, default: true, trust: 'required' },
  /** Commands that run outside */
  'sandbox.excludedCommands': { ...LIST, default: [], trust: 'required' },
  /** Permits `dangerouslyDisableSandbox` */
  'sandbox.allowUnsandboxedCommands': { schema: z.boolean, default: true, trust: 'required' },
  /** Violations not to report, by command */
  'sandbox.ignoreViolations': { schema: () => z.record(z.string(), createStringList()), trust: 'required' },
  /** For a container that cannot mount `/proc` */
  'sandbox.enableWeakerNestedSandbox': { ...FLAG, trust: 'required' },
  /** Allows macOS's TLS trust service */
  'sandbox.enableWeakerNetworkIsolation': { ...FLAG, trust: 'required' },
  /** Allows Apple Events. User only */
  'sandbox.allowAppleEvents': { ...FLAG, trust: 'required' },
  /** The ripgrep `command` and `args`. User only */
  'sandbox.ripgrep': {
    schema: () => z.object({ command: z.string(), args: z.optional(createStringList()) }),
    trust: 'required',
  },
  /** The path of that executable. Managed only */
  'sandbox.bwrapPath': { schema: z.string, trust: 'required' },
  /** The path of that executable. Managed only */
  'sandbox.socatPath': { schema: z.string, trust: 'required' },

  /** Writable paths */
  'sandbox.filesystem.allowWrite': { ...LIST, trust: 'required' },
  /** Read-only paths */
  'sandbox.filesystem.denyWrite': { ...LIST, trust: 'guard' },
  /** Exceptions to `denyRead` */
  'sandbox.filesystem.allowRead': { ...LIST, trust: 'required' },
  /** Unreadable paths */
  'sandbox.filesystem.denyRead': { ...LIST, trust: 'guard' },
  /** Ignores `allowRead` of other sources. Managed only */
  'sandbox.filesystem.allowManagedReadPathsOnly': { ...FLAG, trust: 'required' },
  /** Isolates only the network. User only */
  'sandbox.filesystem.disabled': { ...FLAG, trust: 'required' },

  /** Reachable hosts */
  'sandbox.network.allowedDomains': { ...LIST, trust: 'required' },
  /** Unreachable hosts */
  'sandbox.network.deniedDomains': { ...LIST, default: [], trust: 'guard' },
  /** Denies other hosts without a prompt. User only */
  'sandbox.network.strictAllowlist': { ...FLAG, trust: 'required' },
  /** Ignores the allowed hosts of other sources. Managed only */
  'sandbox.network.allowManagedDomainsOnly': { ...FLAG, trust: 'required' },
  /** Reachable Unix sockets on macOS */
  'sandbox.network.allowUnixSockets': { ...LIST, trust: 'required' },
  /** Allows every Unix socket */
  'sandbox.network.allowAllUnixSockets': { ...FLAG, trust: 'required' },
  /** Allows listening on localhost on macOS */
  'sandbox.network.allowLocalBinding': { ...FLAG, trust: 'required' },
  /** Reachable Mach services on macOS */
  'sandbox.network.allowMachLookup': { ...LIST, trust: 'required' },
  /** The port of your own proxy */
  'sandbox.network.httpProxyPort': { schema: z.number, trust: 'required' },
  /** The port of your own proxy */
  'sandbox.network.socksProxyPort': { schema: z.number, trust: 'required' },
  /** Terminates TLS in the proxy. User only */
  'sandbox.network.tlsTerminate': {
    schema: () => z.partial(z.object({ caCertPath: z.string(), caKeyPath: z.string() })),
    trust: 'required',
  },

  /** Secrets to `deny` or `mask`. A mask is user only */
  'sandbox.credentials.files': {
    ...defineLenientList(() => z.looseObject({ path: z.string(), mode: createCredentialMode() })),
    trust: 'guard',
  },
  /** Secrets to `deny` or `mask`. A mask is user only */
  'sandbox.credentials.envVars': {
    ...defineLenientList(() => z.looseObject({ name: z.string(), mode: createCredentialMode() })),
    default: [],
    trust: 'guard',
  },
  /** Unmasks secrets over plain HTTP too. User only */
  'sandbox.credentials.allowPlaintextInject': { ...FLAG, trust: 'required' },
  /** Variables that form one AWS credential. User only */
  'sandbox.credentials.awsPairs': {
    ...defineLenientList(() =>
      z.object({ accessKeyIdVar: z.string(), secretAccessKeyVar: z.string(), sessionTokenVar: z.optional(z.string()) }),
    ),
    trust: 'required',
  },
  /** Handling of AWS requests that cannot be re-signed. User only */
  'sandbox.credentials.sigv4': { schema: createSigV4Schema, trust: 'required' },
} satisfies SettingDefinitions
