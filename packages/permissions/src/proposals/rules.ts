import { UserError } from '@reins/base'
import type { Conversation } from '@reins/runtime'
import { collectPermissionChecks } from '../checks.ts'

/** Throws if a deny rule matches any of `paths`. Allow rules never approve a proposal, but deny rules still apply. */
export async function assertWritesNotDenied(conversation: Conversation, paths: string[]): Promise<void> {
  for (const path of paths) {
    const request = { tool: 'Edit', input: {}, access: { kind: 'write' as const, path } }
    const denial = (await collectPermissionChecks(request, conversation, 'default')).find(
      ({ level }) => level === 'denied',
    )
    if (denial) throw new UserError('denied', `Denied. ${denial.reason}`)
  }
}
