/** The initial state of a script. */
export interface ShellContext {
  cwd: string
  home: string
  /** The complete environment, if the script's variables are to be expanded with its values. */
  env?: Readonly<Record<string, string | undefined>>
  /**
   * Returns the names that `pattern` matches in `directory`, or undefined if they cannot be determined. A backslash
   * escapes the next character. Without this function, globs are not expanded.
   */
  glob?(pattern: string, directory: string): string[] | undefined
  /** The shell functions that are defined before the script runs, by name. */
  functions?: ReadonlyMap<string, { changesDirectory: boolean }>
}

/** A variant of a command's text that an allow rule may match. */
export interface CommandVariant {
  text: string
  /**
   * The wrapped executables, which the rule must name explicitly. `Bash(timeout *)` does not allow arbitrary commands.
   */
  requiredNames: string[]
}

export interface Glob {
  pattern: string
  /** In unspecified order, since bash sorts by locale. */
  matches: string[]
}

/** One invocation of one executable. Its strings contain `UNKNOWN` for values that are known only at run time. */
export interface ShellCommand {
  /** The executable and its arguments, expanded, with wrappers removed. */
  words: string[]
  /** The words of the command and of each wrapper around it. */
  layers: string[][]
  variants: CommandVariant[]
  /** Each possible working directory. */
  directories: string[]
  globs: Glob[]
  /** No environment variable or wrapper adds behaviour beyond its words. */
  isPlain: boolean
  readsVariable: boolean
  /** Its stdin is always the previous command's stdout. */
  isPiped?: boolean
  /** It is a function, or comes from an alias, of the user's start-up files. */
  isUserDefined?: boolean
}

export type Invocation = Pick<ShellCommand, 'words' | 'directories'>

export interface FileUse {
  /** `list` reads only names and sizes. */
  operation: 'list' | 'read' | 'write'
  path: string
  /** Set if the access is recursive. */
  tree?: TreeFilter | undefined
  /** For a write, the source tree that is copied or moved to `path`. */
  from?: string
}

export interface TreeFilter {
  followsSymlinks?: boolean
  skipsHidden?: boolean
  /** Wildcard patterns for file names. */
  only?: string[]
  skipsFiles?: string[]
  skipsDirectories?: string[]
  /** The flags with which `rg --files` lists exactly the affected files, honouring ignore files. */
  ripgrep?: string[] | undefined
}

export interface Script {
  commands: ShellCommand[]
  /** The executables that only run one of the commands, such as `npx` or `sudo`. */
  wrappers: Invocation[]
  /** The script's variable assignments, as `NAME=value`. */
  assignments: string[]
  redirects: (FileUse & { directories: string[] })[]
  /** The reason why the script may do more than is listed, as the predicate of a sentence. */
  unparsableReason?: string | undefined
  /** The unparsed part could be any command. */
  hidesCommand: boolean
  /** The analysis stopped at a limit. */
  isTooLarge?: boolean
}

/** The effects of a command, as far as its executable is known. */
export interface Effects {
  /** A `file-edit` only modifies the files in `accesses`. */
  kind: 'read-only' | 'file-edit' | 'other'
  /** Undefined if the executable's arguments are not understood. */
  accesses: FileUse[] | undefined
  /** Only a rule without a wildcard may allow it. */
  needsExactRule?: boolean
  git?: GitContentRead
}

/** A git command that prints file contents. */
export interface GitContentRead {
  /** The same command, modified to print the names of those files. */
  listing: string[] | undefined
  /** The arguments that may name a blob, such as `HEAD:.env` or a hash. */
  objects: string[]
}
