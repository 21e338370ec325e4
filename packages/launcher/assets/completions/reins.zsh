#compdef reins
# Tab completion for Reins in zsh. It queries `reins` on each Tab, so it stays current after an update.
_reins() {
  local -a output candidates
  output=("${(@f)$(reins __complete -- "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
  [[ $PREFIX == --*=* ]] && compset -P 1 '*='
  case $output[1] in
    files) _files ;;
    folders) _files -/ ;;
    words)
      candidates=("${(@)output[2,-1]//:/\\:}")
      candidates=("${(@)candidates/$'\t'/:}")
      _describe reins candidates
      ;;
  esac
}
if [[ $funcstack[1] == _reins ]]; then _reins "$@"; else compdef _reins reins; fi
