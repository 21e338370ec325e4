export * from '../../packages/core/src/index.ts'
// Other modules augment this interface, and the bundler can redirect an augmentation only to an exported declaration.
export type { ConversationEvents } from '../../packages/runtime/src/conversation/events.ts'
