- insert:
    - { id: reins-permission-service, name: '@reins/permissions/service' }
    - { id: llm, name: '@deepseek-ai/dsh-llm' }
    - { id: session, name: '@deepseek-ai/dsh-session' }
    - { id: agent, name: '@deepseek-ai/dsh-agent' }
    - id: system-prompt
      name: '@deepseek-ai/dsh-system-prompt'
      config: { includeHarnessIdentity: false }
    - { id: tools, name: '@deepseek-ai/dsh-tools' }
    - id: session-log
      name: '@reins/runtime/session-log'
      config:
        root: !!js dshHomePath('sessions')
    - { id: session-checkpoint-policy, name: '@deepseek-ai/dsh-session-checkpoint-policy' }
    - { id: llm-retry, name: '@deepseek-ai/dsh-llm-retry' }
    - { id: attachment-local, name: '@deepseek-ai/dsh-attachment-local' }
    - id: agent-loop
      name: '@deepseek-ai/dsh-agent-loop'
      # Above the limit on subagents, so that all those of one reply run at once.
      config: { maxParallelToolCalls: 32 }

    - { id: reins-core, name: '@reins/runtime/plugin' }
    # Listeners run in mount order: instructions precede other reminders, and Stop hooks precede the check of a goal.
    # An entry that waits for a service in its `inject` mounts later than its position.
    - { id: reins-instructions, name: '@reins/memory/instructions' }
    - { id: reins-hooks, name: '@reins/hooks' }
    - { id: reins-rewind, name: '@reins/checkpoints' }
    - { id: reins-permissions, name: '@reins/permissions/plugin' }
    - { id: reins-models, name: '@reins/models' }
    - { id: reins-files, name: '@reins/tools/files' }
    - { id: reins-shell, name: '@reins/tools/shell' }
    - { id: reins-tasks, name: '@reins/tools/tasks' }
    - { id: reins-web-tools, name: '@reins/tools/web' }
    - { id: reins-skills, name: '@reins/skills' }
    - { id: reins-subagents, name: '@reins/subagent' }
    - { id: reins-mcp, name: '@reins/mcp' }
    - { id: reins-marketplace, name: '@reins/marketplace' }
    - { id: reins-notes, name: '@reins/memory/notes' }
    - { id: reins-imported, name: '@reins/memory/imported' }
    - { id: reins-cleanup, name: '@reins/memory/cleanup' }
    - { id: reins-compaction, name: '@reins/context/compaction' }
