// One tool call on a large input.
import assert from 'node:assert/strict'
import { mockBashCall, mockToolCall, type ScriptStep, type TestEnvironment } from '@reins/testkit'
import { range } from './statistics.ts'
import { getStepDurations, runTurn } from './turn.ts'
import type { Figures, Workload } from './workloads.ts'

export const largeInputWorkloads: Record<string, Workload> = {
  async 'large-output'(testEnv) {
    testEnv.write({ 'job.sh': "#!/bin/sh\nseq 400000 | sed 's/.*/processed record & of the nightly import/'\n" })
    return await measureLastCall(testEnv, [mockBashCall('./job.sh')], 'ms for 18 MB')
  },

  async 'large-edit'(testEnv) {
    const rows = range(400_000).map((i) => `INSERT INTO orders VALUES (${i}, 'shipped', ${i * 3});\n`)
    testEnv.write({ 'data.sql': rows.join('') })
    const file_path = testEnv.resolvePath('data.sql')
    const edit = mockToolCall('Edit', { file_path, old_string: "(7, 'shipped'", new_string: "(7, 'returned'" })
    const figures = await measureLastCall(
      testEnv,
      [mockToolCall('Read', { file_path, limit: 20 }), edit],
      'ms for 20 MB',
    )
    assert(testEnv.read('data.sql').includes("(7, 'returned'"))
    return figures
  },

  async 'large-notebook'(testEnv) {
    const cells = range(2000).map((i) => ({
      cell_type: 'code',
      execution_count: i + 1,
      id: `cell-${i}`,
      metadata: {},
      outputs: [{ name: 'stdout', output_type: 'stream', text: range(100).map((row) => formatEpoch(i, row)) }],
      source: [`model_${i} = train(seed=${i})\n`, `report(model_${i})`],
    }))
    const notebook = { cells, metadata: {}, nbformat: 4, nbformat_minor: 5 }
    testEnv.write({ 'training.ipynb': `${JSON.stringify(notebook, null, 1)}\n` })
    const notebook_path = testEnv.resolvePath('training.ipynb')
    const edit = mockToolCall('NotebookEdit', { notebook_path, cell_id: 'cell-7', new_source: 'print("edited")' })
    const figures = await measureLastCall(
      testEnv,
      [mockToolCall('Read', { file_path: notebook_path }), edit],
      'ms for 11 MB',
    )
    assert(testEnv.read('training.ipynb').includes('edited'))
    return figures
  },
}

const formatEpoch = (seed: number, epoch: number): string =>
  `epoch ${epoch} loss ${(1 / (epoch + seed + 1)).toFixed(8)} accuracy 0.${8000 + epoch}\n`

async function measureLastCall(testEnv: TestEnvironment, steps: ScriptStep[], figureName: string): Promise<Figures> {
  const { requests, peakMiB } = await runTurn(testEnv, steps, ['--allowedTools', 'Bash,Edit,NotebookEdit'])
  const result = requests.at(-1)?.lastResult
  assert(!result?.isError, result?.text)
  return { [figureName]: getStepDurations(requests).at(-1) ?? Number.NaN, 'peak MiB': peakMiB }
}
