/**
 * The plugin API. Most operations are members of a conversation (`conversation.tools`, `.jobs`, `.hooks`) or of a service
 * (`ctx.permissions`, `ctx.proposals`, `ctx.models`, `ctx.slashCommands`, `ctx.conversations`, `ctx.outputStore`).
 * Members tagged as internal are not part of it. `test/api.test.ts` compares it with a snapshot.
 * @module
 */

// Conversations
export type {
  CloseReason,
  Conversation,
  ConversationEvent,
  ConversationHooks,
  ConversationJobs,
  ConversationManager,
  ConversationRecord,
  Host,
  Job,
  JobOutcome,
  JobWork,
  Prompt,
} from '@reins/runtime'

// Tools
export {
  type Access,
  type ConversationTools,
  defineTool,
  extractText,
  registerTools,
  type Tool,
  type ToolCall,
  type ToolResult,
} from '@reins/runtime'
export type { OutputStore } from '@reins/context'

// Slash commands
export type { Command, CommandRegistry, CommandResult, PickerItem } from '@reins/runtime'

// Permissions
export {
  deniedFileTest,
  grant,
  isReadDenied,
  markFolder,
  mayRead,
  mountBridge,
  needingPerson,
  nextMode,
  setMode,
} from '@reins/permissions'
export type { PermissionService } from '@reins/runtime'

// Proposals
export {
  applyProposal,
  type Capability,
  type CapabilityGap,
  prepareProposal,
  type Proposal,
  type ProposalKind,
  type ProposalRequester,
  type ProposalService,
} from '@reins/permissions'

// Models
export type { AuxiliaryRequest, ModelChoice, Models, ProviderPostRequest, Route, Spending } from '@reins/runtime'

// Subagents, skills and MCP servers
export { type Catalog, getCatalog, type Skill } from '@reins/catalog'
export {
  addAgentServers,
  canDelegate,
  convertReportToToolResult,
  type McpServerControl,
  mcpServers,
  runSubagent,
  type ServerListing,
  type SubagentRunOptions,
  type WorktreeLease,
} from '@reins/runtime'

// Plugins
export type { Context } from '@deepseek-ai/cordis'
export {
  type ActivePlugin,
  activePlugins,
  type CatalogueEntry,
  type DoctorContext,
  type EvalAnswer,
  type EvalCall,
  type Extensions,
  getPluginControl,
  mountCode,
  type MountedCode,
  type PluginControl,
  type PluginScope,
  reachOf,
  registerExtensions,
} from '@reins/runtime'

// Projects, settings and secrets
export { Credentials, defineSetting, listSettings, Project, type Settings, TRUST_HINT } from '@reins/config'
export { detectSecrets } from '@reins/runtime'

// Processes
export { type ExternalExecutable, runProcess } from '@reins/base'
export { childEnvironment } from '@reins/config'
export type { LongRunningProcessSpec, Sandbox, SandboxedProcessSpec } from '@reins/runtime'

// Files, state and errors
export { readText, replaceFile, resolvePath, stateFor, UserError } from '@reins/base'
