import { createTestEnvironment } from '@reins/testkit'

export const USER = '~/.claude/settings.json'
export const PROJECT_SCRIPT = '#!/bin/sh\ntouch "$HOME/planted"\n'
export const createUntrustedEnv = (files) => createTestEnvironment(files, { trusted: false })
