import type { RpcRequest, RpcResponse, RpcResult } from '@deepseek-ai/dsh-host-apiproxy'
import { getErrorMessage, UserError } from '@reins/base'

/** Converts the result or error of `work` to dsh's RPC result format. */
export async function toRpcResult<Value>(work: () => Value | Promise<Value>): Promise<RpcResult<Value>> {
  try {
    return { ok: true, value: await work() }
  } catch (error) {
    return { ok: false, error: { code: 'internal', message: getErrorMessage(error), details: {} } }
  }
}

export function createRpcHandler<Payload, Value>(
  work: (payload: Payload) => Value | Promise<Value>,
): (request: RpcRequest<Payload>) => Promise<RpcResponse<Value>> {
  return async ({ rpcId, payload }) => ({ rpcId, result: await toRpcResult(() => work(payload)) })
}

/** Applies `transform` to the value of one of dsh's own responses. */
export async function mapResponse<Value>(
  reply: Promise<RpcResponse<Value>>,
  transform: (value: Value) => Value,
): Promise<RpcResponse<Value>> {
  const { rpcId, result } = await reply
  return { rpcId, result: result.ok ? await toRpcResult(() => transform(result.value)) : result }
}

export const rejectUnsupported = createRpcHandler((): never => {
  throw new UserError('not-offered', "Reins does not support this part of dsh's API.")
})

export function rejectAllMethods<Methods extends object>(methods: Methods): Methods {
  return { ...methods, ...Object.fromEntries(Object.keys(methods).map((name) => [name, rejectUnsupported])) }
}
