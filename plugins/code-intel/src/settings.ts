import type { Conversation } from '@reins/core'

export const areAnchorsEnabled = ({ project }: Conversation): boolean => project.settings.get('codeIntel.anchors')
