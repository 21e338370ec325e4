/** The ID of every plugin entry in stock dsh's web profile. The bundle disables those that Reins does not use. */
export const STOCK_ROWS: string[] = `
timer hmr llm session typert typert-loader typert-gateway session-title session-title-llm user-questions agent
agent-default-model jobs llm-retry settings credentials llm-pi-ai session-persistence-jsonl attachment-local
session-query-sqlite session-projection session-telemetry-otel subprocess sandbox sandbox-policy bash-sandbox
pwsh-sandbox approval permission shell-env tool-bash tool-pwsh tool-jobs fs-observation-policy tool-fs tool-fs-search
agent-instructions skill skill-filesystem skill-badge tool-skill commands command-feedback goal goal-round-driver
command-goal plan-mode token-meter compaction-basic command-compact subagent subagent-spawn-in-process
subagent-fork-in-process tool-subagent-control tool-subagent-list-agents tool-subagent tool-subagent-fork
tool-subagent-report workflow-worker-thread tool-workflow timeout-policy spill-local spill-policy
session-checkpoint-policy tool-result-pruner tool-todo tool-goal tool-ralph tool-str-replace-editor
repeat-tool-reminder web web-search-deepseek tool-web tools system-prompt agent-loop fs-sandbox llm-deepseek
code-runtime storage storage-json storage-domain message-feedback session-log-download workspace
session-projection-cache session-reference file-reference-local session-stats directory-picker plugin-inventory
api-gateway cordis-host-runner web-startup webserver web-runtime client-hmr modules connection api-remotes
client-runtime cordis-client-runner ui-theme locale ui-layout ui-renderer ui-sidebar ui-settings ui-settings-general
ui-settings-models ui-settings-plugin-inventory ui-conversation ui-brand-official ui-attachment ui-tool ui-cordis
ui-workflow-run ui-deliverables ui-workspace ui-input-trigger ui-commands ui-skill ui-subagent ui-reference ui-jobs
ui-goal ui-message-feedback ui-model-selection ui-permission ui-agent-preset ui-settings-plugins ui-plan
ui-user-questions ui-trajectory agent-presets
`
  .trim()
  .split(/\s+/)

/** The entries that only dsh's own launcher needs. */
export const STOCK_ONLY_ROWS: string[] = ['timer', 'web-startup']
