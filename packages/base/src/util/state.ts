/** Returns a getter for per-owner state (conversation, project or settings object), created lazily with `create`. */
export function stateFor<Owner extends object, State>(create: (owner: Owner) => State): (owner: Owner) => State {
  const states = new WeakMap<Owner, State>()
  return (owner) => states.getOrInsertComputed(owner, create)
}
