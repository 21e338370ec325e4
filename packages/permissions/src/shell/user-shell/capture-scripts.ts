// Each script sources the start-up files that it receives as arguments. It prints the shell's definitions before the
// first file, after each file, and when a file exits or the timeout terminates it, so the last complete listing is the
// most recent. A listing is a series of NUL-terminated triples (kind, name, text) that ends with the kind `end`.
// The files get no stdin or stdout, and their `exec` does nothing, so that `exec tmux` does not replace the shell.

const BASH_SCRIPT = String.raw`
exec 19>&1 >/dev/null 2>&1 </dev/null
__reins_list() {
  builtin set +eu; builtin unset HISTFILE
  builtin local IFS=$'\n' __reins_name
  builtin set -f
  for __reins_name in $(builtin compgen -A function); do
    builtin printf 'function\0%s\0' "$__reins_name"; builtin declare -f -- "$__reins_name"; builtin printf '\0'
  done
  for __reins_name in $(builtin compgen -a); do
    builtin printf 'alias\0%s\0' "$__reins_name"; builtin alias -- "$__reins_name"; builtin printf '\0'
  done
  for __reins_name in $(builtin compgen -v); do
    builtin printf 'variable\0%s\0' "$__reins_name"; builtin declare -p "$__reins_name"
    builtin printf '\0value\0%s\0%s\0' "$__reins_name" "#{!__reins_name}"
  done
  builtin set +f
  builtin printf 'end\0\0\0'
} >&19
exec() { :; }
trap __reins_list EXIT
trap '__reins_list; builtin exit' TERM
__reins_list
for __reins_file do
  builtin set --
  [[ -f $HOME/$__reins_file ]] || continue
  builtin source "$HOME/$__reins_file"
  __reins_list
done
trap - EXIT`

const ZSH_SCRIPT = String.raw`
exec 9>&1 >/dev/null 2>&1 </dev/null
__reins_list() {
  builtin local __reins_name __reins_options="#{(j: :)#{(f)$(builtin setopt)}}"
  builtin emulate -L zsh; builtin unset HISTFILE
  builtin printf 'options\0\0%s\0' $__reins_options
  for __reins_name in #{(k)functions}; do
    # Completion functions are many, and none is a command.
    if [[ $functions[$__reins_name] == 'builtin autoload -X'* ]]; then
      [[ $__reins_name != _* ]] && builtin autoload +X -- $__reins_name || continue
    fi
    builtin printf 'function\0%s\0' $__reins_name; builtin functions -- $__reins_name; builtin printf '\0'
  done
  for __reins_name in #{(k)aliases}; do builtin printf 'alias\0%s\0%s\0' $__reins_name "$aliases[$__reins_name]"; done
  for __reins_name in #{(k)parameters}; do
    [[ $__reins_name == PATH || $parameters[$__reins_name] != *(special|readonly|undefined|local|tied)* ]] || continue
    builtin printf 'variable\0%s\0' $__reins_name; builtin typeset -p -- $__reins_name
    builtin printf '\0value\0%s\0%s\0' $__reins_name "#{(P)__reins_name}"
  done
  builtin printf 'end\0\0\0'
} >&9
exec() { :; }
trap __reins_list EXIT
trap '__reins_list; builtin exit' TERM
__reins_list
for __reins_file do
  builtin set --
  [[ -f #{ZDOTDIR:-$HOME}/$__reins_file ]] || continue
  builtin source "#{ZDOTDIR:-$HOME}/$__reins_file"
  __reins_list
done
trap - EXIT`

/** Returns the arguments with which an interactive `shell` lists what `fileNames` define. */
export function buildCaptureArguments(shell: 'bash' | 'zsh', fileNames: string[]): string[] {
  const [flags, script] = shell === 'bash' ? [['--noprofile', '--norc'], BASH_SCRIPT] : [['-f'], ZSH_SCRIPT]
  // The scripts spell a parameter expansion `#{…}`, since a template literal would interpolate `${…}`.
  return [...flags, '-i', '-c', script.replaceAll('#{', '${'), shell, ...fileNames]
}
