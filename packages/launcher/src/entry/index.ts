#!/usr/bin/env node
import { runProgram } from './chunks.ts'

const MIN_NODE_MAJOR = 26

if (Number.parseInt(process.versions.node, 10) < MIN_NODE_MAJOR) {
  console.error(
    `Reins needs Node ${MIN_NODE_MAJOR} or later, and this is ${process.versions.node}. ` +
      'Upgrade Node, or install the archive, which includes its own.',
  )
  process.exit(1)
}
void runProgram(process.argv.slice(2))
