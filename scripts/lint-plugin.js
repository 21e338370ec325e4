// This project's own oxlint rules.

/** Released names of the plugin API, and standard names such as `indexOf` and JSON Schema's keywords. */
const ALLOWED_NAMES = /^(reach|route|usage|api|value|index|lastIndex)Of$|(^|[a-z])([aA]ny|[oO]ne|[aA]ll)Of$/

/**
 * @typedef {{ type: string, name?: string }} NameNode
 * @typedef {{ report(problem: { node: NameNode, message: string }): void }} RuleContext
 */

const functionNameRule = {
  /** @param {RuleContext} context */
  create(context) {
    /** @param {{ id?: NameNode | null, key?: NameNode }} declaration */
    const checkName = ({ id, key }) => {
      const node = id ?? key
      if (!node?.name || !/[a-z\d]Of$/.test(node.name) || ALLOWED_NAMES.test(node.name)) return
      context.report({ node, message: `Name "${node.name}" with a verb and a noun, such as getNoun or parseNoun.` })
    }
    return {
      FunctionDeclaration: checkName,
      VariableDeclarator: checkName,
      MethodDefinition: checkName,
      PropertyDefinition: checkName,
      TSMethodSignature: checkName,
      TSPropertySignature: checkName,
      'ObjectExpression > Property[value.type=/Function/]': checkName,
    }
  },
}

export default { meta: { name: 'reins' }, rules: { 'no-noun-of': functionNameRule } }
