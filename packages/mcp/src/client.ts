// The code that is loaded only once a server is configured or requested.
export { runMcpCommand } from './commands/mcp.ts'
export { handleControlRequest } from './control.ts'
export { getSessionServers } from './conversation/session-servers.ts'
export { diagnoseServers } from './doctor.ts'
export { runHook } from './hook.ts'
export { createServersService } from './servers.ts'
