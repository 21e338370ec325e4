# Tab completion for Reins in bash. It queries `reins` on each Tab, so it stays current after an update.
_reins() {
  local kind line index words=()
  # bash also splits words at = and :, so adjacent pieces are rejoined.
  local rest=${COMP_LINE:0:COMP_POINT} piece gap
  for ((index = 0; index <= COMP_CWORD; index++)); do
    piece=${COMP_WORDS[index]}
    gap=${rest%%[![:space:]]*}
    rest=${rest#"$gap"}
    ((index < COMP_CWORD)) || piece=$rest
    rest=${rest#"$piece"}
    if [[ -n $gap || $index == 0 ]]; then words+=("$piece"); else words[${#words[@]} - 1]+=$piece; fi
  done
  COMPREPLY=()
  {
    read -r kind
    while IFS= read -r line; do COMPREPLY+=("${line%%$'\t'*}"); done
  } < <(reins __complete -- "${words[@]:1}" 2>/dev/null)
  # bash 3.2 on macOS has no compopt, so it does not complete paths.
  case $kind in
    files) compopt -o default 2>/dev/null ;;
    folders) compopt -o dirnames 2>/dev/null ;;
  esac
  return 0
}
complete -F _reins reins
