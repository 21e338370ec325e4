import { extname } from 'node:path'

export interface Grammar {
  /** As in `tree-sitter-NAME.wasm`. */
  name: string
  /** Captures a definition by its kind together with its `@name`, a callee as `@call`, and any other use as `@use`. */
  query: string
}

/** Builds query patterns, by definition kind, for node types that have a `name` field. */
const buildDefinitionPatterns = (types: Record<string, string>): string =>
  Object.entries(types)
    .flatMap(([kind, list]) => list.split(' ').map((type) => `(${type} name: (_) @name) @${kind}`))
    .join('\n')

const SCRIPT = `
${buildDefinitionPatterns({ function: 'function_declaration generator_function_declaration', class: 'class_declaration', method: 'method_definition' })}
(variable_declarator name: (identifier) @name value: [(arrow_function) (function_expression)]) @function
(export_statement (lexical_declaration (variable_declarator name: (identifier) @name) @constant))
(assignment_expression left: (member_expression property: (_) @name) right: [(arrow_function) (function_expression)]) @function
(call_expression function: [(identifier) @call (member_expression property: (_) @call)])
(new_expression constructor: (identifier) @call)
(import_specifier name: (identifier) @use)
(import_clause (identifier) @use)`

const JSX = `
(jsx_opening_element name: (identifier) @call)
(jsx_self_closing_element name: (identifier) @call)`

const TYPESCRIPT = `${SCRIPT}
${buildDefinitionPatterns({ class: 'abstract_class_declaration', interface: 'interface_declaration', type: 'type_alias_declaration enum_declaration', method: 'method_signature abstract_method_signature' })}
(public_field_definition name: (_) @name value: (arrow_function)) @method
(extends_clause value: (identifier) @use)
(type_identifier) @use`

const QUERIES: Record<string, [extensions: string, query: string]> = {
  javascript: ['js jsx mjs cjs', `${SCRIPT}${JSX} (class_heritage (identifier) @use)`],
  typescript: ['ts mts cts', TYPESCRIPT],
  tsx: ['tsx', TYPESCRIPT + JSX],
  python: [
    'py pyi',
    `${buildDefinitionPatterns({ function: 'function_definition', class: 'class_definition' })}
    (call function: [(identifier) @call (attribute attribute: (identifier) @call)])
    (import_from_statement name: (dotted_name (identifier) @use))
    (class_definition superclasses: (argument_list (identifier) @use))
    (type (identifier) @use)`,
  ],
  go: [
    'go',
    `${buildDefinitionPatterns({ function: 'function_declaration', method: 'method_declaration', type: 'type_spec' })}
    (call_expression function: [(identifier) @call (selector_expression field: (_) @call)])
    (type_identifier) @use`,
  ],
  rust: [
    'rs',
    `${buildDefinitionPatterns({ function: 'function_item function_signature_item macro_definition', type: 'struct_item enum_item type_item', interface: 'trait_item', constant: 'const_item' })}
    (call_expression function: [(identifier) @call (field_expression field: (_) @call) (scoped_identifier name: (_) @call)])
    (macro_invocation macro: (identifier) @call)
    (type_identifier) @use`,
  ],
  java: [
    'java',
    `${buildDefinitionPatterns({ class: 'class_declaration record_declaration enum_declaration', interface: 'interface_declaration annotation_type_declaration', method: 'method_declaration constructor_declaration' })}
    (method_invocation name: (identifier) @call)
    (object_creation_expression type: (type_identifier) @call)
    (import_declaration (scoped_identifier name: (identifier) @use))
    (type_identifier) @use`,
  ],
  cpp: [
    'c h cc cpp cxx hh hpp hxx',
    `(function_definition declarator: [
      (function_declarator declarator: [(identifier) @name (field_identifier) @name (qualified_identifier name: (_) @name)])
      (pointer_declarator declarator: (function_declarator declarator: (identifier) @name))]) @function
    (class_specifier name: (_) @name body: (_)) @class
    (struct_specifier name: (_) @name body: (_)) @type
    (enum_specifier name: (_) @name body: (_)) @type
    (type_definition declarator: (type_identifier) @name) @type
    (call_expression function: [(identifier) @call (field_expression field: (_) @call) (qualified_identifier name: (_) @call)])
    (type_identifier) @use`,
  ],
  'c-sharp': [
    'cs',
    `${buildDefinitionPatterns({ class: 'class_declaration struct_declaration record_declaration enum_declaration', interface: 'interface_declaration', method: 'method_declaration constructor_declaration' })}
    (invocation_expression function: [(identifier) @call (member_access_expression name: (identifier) @call)])
    (object_creation_expression type: (identifier) @call)
    (base_list (identifier) @use)
    (variable_declaration type: (identifier) @use)
    (parameter type: (identifier) @use)`,
  ],
  ruby: [
    'rb',
    `${buildDefinitionPatterns({ class: 'class module', method: 'method singleton_method' })}
    (call method: (identifier) @call)
    (constant) @use`,
  ],
  php: [
    'php',
    `${buildDefinitionPatterns({ function: 'function_definition', class: 'class_declaration trait_declaration enum_declaration', interface: 'interface_declaration', method: 'method_declaration' })}
    (function_call_expression function: (name) @call)
    (member_call_expression name: (name) @call)
    (scoped_call_expression name: (name) @call)
    (object_creation_expression (name) @call)
    (named_type (name) @use)`,
  ],
  bash: ['sh bash', `${buildDefinitionPatterns({ function: 'function_definition' })} (command_name (word) @call)`],
}

/** Extensions without a grammar. These files are indexed in fixed-size line ranges. */
const PLAIN_TEXT_EXTENSIONS =
  'md mdx rst adoc kt kts swift scala dart lua ex exs erl hs ml zig vue svelte sql proto graphql css scss'

const GRAMMARS = new Map<string, Grammar | undefined>([
  ...PLAIN_TEXT_EXTENSIONS.split(' ').map((extension) => [`.${extension}`, undefined] as const),
  ...Object.entries(QUERIES).flatMap(([name, [extensions, query]]) =>
    extensions.split(' ').map((extension) => [`.${extension}`, { name, query }] as const),
  ),
])

export const INDEXED_EXTENSIONS: string[] = [...GRAMMARS.keys()]

export const findGrammar = (path: string): Grammar | undefined => GRAMMARS.get(extname(path))
