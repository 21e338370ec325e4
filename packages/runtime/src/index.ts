export { changePreference } from './builtin-commands/config.ts'
export { getTheme } from './builtin-commands/preferences.ts'
export { createResumePicker } from './builtin-commands/sessions.ts'
export { type CommandRegistry, parseCommandLine } from './commands/command-registry.ts'
export { formatCommandResult } from './commands/command-text.ts'
export type { Command, CommandResult, PickerItem } from './commands/command.ts'
export type { Client, ControlRequest, Inventory } from './conversation/client.ts'
export { Conversation } from './conversation/conversation.ts'
export { ConversationManager, type OpenOptions } from './conversation/conversations.ts'
export type { Form, FormAnswers, FormField, ToolDisplay } from './conversation/display.ts'
export { getChangedFilesAtLaunch } from './conversation/environment.ts'
export {
  type ConversationEvent,
  type ConversationEvents,
  formatModeName,
  MODE_NAMES,
  type TurnOutcome,
  type TurnStop,
} from './conversation/events.ts'
export { type Approval, type ApprovalRequest, createDenialWithFeedback, type Host } from './conversation/host.ts'
export type { ContentBlock, Message, TokenUsage } from '@deepseek-ai/dsh-llm'
export type { CloseReason, Prompt } from './conversation/lifecycle.ts'
export { toOpenOptions } from './conversation/open-options.ts'
export type { QueuedPrompt, SubmitResult } from './conversation/prompt-queue.ts'
export { listRepairCounts } from './conversation/repair-counts.ts'
export { type DoctorContext, runDoctorChecks } from './doctor/doctor.ts'
export { formatDoctorReport } from './doctor/format-report.ts'
export { createTrustPrompt, type TrustPromptContent } from './doctor/trust-prompt.ts'
export {
  type HistoryEntry,
  listHistoryEntries,
  logReminders,
  onContextOverflow,
  pruneCalls,
  replaceWithSummary,
} from './harness/compaction.ts'
export { type CallReplacement, isPrunedResult } from './harness/pruning.ts'
export type { LoggedMessage } from './harness/conversation-log.ts'
export {
  getImageLimits,
  type ImageData,
  type ImageLimits,
  type ImageReference,
  readImageAsBase64,
  saveImage,
  toImageId,
} from './harness/images.ts'
export { parseToolArguments } from './harness/log-events.ts'
export { getExactInput } from './tools/exact-input.ts'
export { countPromptTokens, parseTokenCount } from './models/token-counts.ts'
export { createPromptMessage, createReminderMessage, extractReminders, extractText } from './harness/messages.ts'
export { deleteLogs, listLogDirectories, loadSavedHistory } from './harness/saved-logs.ts'
export { getClassifierNotes } from './hooks/classifier-notes.ts'
export type { ConversationHooks, HookEvent, HookOutcome } from './hooks/fire.ts'
export { createMessageDisplay, type MessageDisplay, runPendingHookTurn, syncTranscript } from './hooks/front-end.ts'
export { addHooks, getAddedHooks, type HookRunner, type HookSource } from './hooks/sources.ts'
export { findHookDisablingSetting } from './hooks/switches.ts'
export { canSendToBackground, registerBackgroundHandler, runUserCommand, sendToBackground } from './jobs/foreground.ts'
export type { ConversationJobs } from './jobs/jobs.ts'
export { Job, type JobOutcome, type JobWork } from './jobs/job.ts'
export { mountCode, type MountedCode } from './loader/mount.ts'
export { isAutoMemoryEnabled, MEMORY_INDEX, readMemoryIndex } from './memory/index.ts'
export { HEADING, parseInstructionPath } from './memory/instruction-heading.ts'
export type {
  AuxiliaryRequest,
  CachePolicy,
  Endpoint,
  Masker,
  ModelChoice,
  Models,
  ModelSpending,
  ModelStatus,
  ProviderPostRequest,
  Route,
  Spending,
} from './models/index.ts'
export {
  type ActivePlugin,
  activePlugins,
  type CatalogueEntry,
  type EvalAnswer,
  type EvalCall,
  getPluginControl,
  type PluginControl,
} from './plugins/plugins.ts'
export { type PluginScope, type PluginTarget, reachOf } from './plugins/scope.ts'
export type { LongRunningProcessSpec, Sandbox, SandboxedProcessSpec, SandboxPlacement } from './programs/sandbox.ts'
export { detectSecrets } from './secrets/index.ts'
export { maskPrompt, saveMaskedFile } from './secrets/mask.ts'
export {
  addAgentServers,
  getAgentServers,
  type McpServerControl,
  mcpServers,
  type PluginServers,
  type ServerInactiveReason,
  type ServerListing,
  type ServerScope,
  type ServerState,
} from './servers/index.ts'
export { trackTempFileDirectories } from './storage/temp-files.ts'
export { updateClosedImport } from './conversation/import-update.ts'
export {
  getExportLinksDirectory,
  type ImportableConversation,
  IMPORTED_TASKS,
  type ImportedContent,
} from './storage/importable.ts'
export {
  type ConversationRecord,
  findRecordDirectory,
  getRecordsDirectory,
  iterateSavedConversations,
} from './storage/record.ts'
export { getBackupsDirectory, getContentsDirectory, getSnapshotsDirectory } from './storage/snapshot-paths.ts'
export { ownsSubagent } from './storage/subagent-records.ts'
export { canDelegate, runSubagent, type SubagentRunOptions, type WorktreeLease } from './subagents/index.ts'
export {
  convertReportToToolResult,
  createReportPath,
  formatSubagentReport,
  getFailureReason,
  sanitizeSubagentReport,
  type SubagentReport,
  truncateWithFileReference,
} from './subagents/report.ts'
export { type GroupCall, type GroupMember, runCallGroup } from './tools/call-group.ts'
export { type ConversationTools, TOOL_SEARCH } from './tools/conversation-tools.ts'
export {
  announceToolChanges,
  formatToolDefinitions,
  hasToolSearch,
  listDeclaredTools,
  parseToolDefinitions,
} from './tools/declarations.ts'
export { UNNAMED_TOOL } from './tools/repair/errors.ts'
export { parseLenientJson } from './tools/repair/json.ts'
export { registerTools } from './tools/registry.ts'
export { type Access, defineTool, type Tool, type ToolCall, type ToolInput, type ToolResult } from './tools/tool.ts'
export type { CallExplanation, PermissionService, ScriptOutline } from './services/permissions.ts'
export { type Extensions, findExtension, registerExtensions } from './plugins/extensions.ts'
export type { PluginComponents, PluginDefinitionPaths } from './services/plugins.ts'
export type { CheckpointService } from './services/checkpoints.ts'
export type { ContextService } from './services/context.ts'
export type { HookService } from './services/hooks.ts'
export type { ImportService } from './services/imports.ts'
export type { McpService } from './services/mcp.ts'
export type { PluginService } from './services/plugins.ts'
export type { ShellService } from './services/shell.ts'
export type { SubagentService } from './services/subagents.ts'
export type { UserCommand } from './jobs/foreground.ts'
