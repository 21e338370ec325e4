import type { Approval, FormAnswers, Host } from '@reins/runtime'
import { ApprovalPanel } from '../panels/approval.ts'
import { FormPanel } from '../panels/form.ts'
import type { Ui } from './ui.ts'

export function createTerminalHost({ screen, panels, alerts }: Ui): Host {
  return {
    async approve(request, signal) {
      const answer = panels.enqueue<Approval>((done) => new ApprovalPanel(request, screen, done), signal)
      const approval = await alerts.notifyIfUnanswered(`${request.tool} needs your approval`, answer)
      signal.throwIfAborted()
      return approval ?? { kind: 'deny' }
    },
    ask: (form, signal) =>
      alerts.notifyIfUnanswered(
        'A question is waiting',
        panels.enqueue<FormAnswers>((done) => new FormPanel(form, done), signal),
      ),
  }
}
