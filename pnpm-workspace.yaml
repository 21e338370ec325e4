packages:
  - packages/*
  - plugins/*

# dsh names its Cordis family by caret ranges, and fails at boot on their newer releases.
overrides:
  '@deepseek-ai/cordis': 4.0.1
  '@deepseek-ai/cordis-plugin-group': 1.0.1
  '@deepseek-ai/cordis-plugin-hmr': 1.0.16
  '@deepseek-ai/cordis-plugin-include': 1.0.6
  '@deepseek-ai/cordis-plugin-loader': 1.0.2
  '@deepseek-ai/cordis-plugin-timer': 1.1.3
  '@deepseek-ai/cosmokit': 1.8.2
  '@deepseek-ai/schemastery': 3.18.1
  # npm has to read the root manifest, and knows no `workspace:` range.
  'reins>@reins/testkit': workspace:*
  # The Agent SDK is only a client in our tests, so its copy of Claude Code is not needed.
  '@anthropic-ai/claude-agent-sdk-*:optional': '-'

# pnpm fails on an install script that is not listed here. These packages work without theirs.
allowBuilds:
  koffi: false
  protobufjs: false

# The server looks for tsserver beside itself, and would otherwise find the root's TypeScript 7, which has none.
packageExtensions:
  typescript-language-server:
    dependencies:
      typescript: 6.0.3

# Each patch gives its reasons in comments that start with "Reins:". See docs/harness.md.
patchedDependencies:
  '@deepseek-ai/cordis': patches/@deepseek-ai__cordis.patch
  '@deepseek-ai/cordis-plugin-loader': patches/@deepseek-ai__cordis-plugin-loader.patch
  '@deepseek-ai/dsh-agent-loop': patches/@deepseek-ai__dsh-agent-loop.patch
  '@deepseek-ai/dsh-attachment-local': patches/@deepseek-ai__dsh-attachment-local.patch
  '@deepseek-ai/dsh-client-modules': patches/@deepseek-ai__dsh-client-modules.patch
  '@deepseek-ai/dsh-client-ui-conversation': patches/@deepseek-ai__dsh-client-ui-conversation.patch
  '@deepseek-ai/dsh-client-ui-renderer': patches/@deepseek-ai__dsh-client-ui-renderer.patch
  '@deepseek-ai/dsh-home-paths': patches/@deepseek-ai__dsh-home-paths.patch
  '@deepseek-ai/dsh-llm': patches/@deepseek-ai__dsh-llm.patch
  '@deepseek-ai/dsh-session': patches/@deepseek-ai__dsh-session.patch
  '@deepseek-ai/dsh-session-persistence': patches/@deepseek-ai__dsh-session-persistence.patch
  '@deepseek-ai/dsh-session-persistence-jsonl': patches/@deepseek-ai__dsh-session-persistence-jsonl.patch
  '@deepseek-ai/dsh-system-prompt': patches/@deepseek-ai__dsh-system-prompt.patch
  '@deepseek-ai/dsh-tools': patches/@deepseek-ai__dsh-tools.patch
  '@deepseek-ai/dsh-web-frontend': patches/@deepseek-ai__dsh-web-frontend.patch
