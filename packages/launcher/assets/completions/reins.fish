# Tab completion for Reins in fish. It queries `reins` on each Tab, so it stays current after an update.
function __reins_complete
    set -l before (commandline --current-process --cut-at-cursor --tokenize)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l output (reins __complete -- $before[2..] "$typed" 2>/dev/null)
    set -l flag (string match --regex -- '^--[^=]+=' "$typed")
    set -l value (string replace --regex -- '^--[^=]+=' '' "$typed")
    set -l candidates $output[2..]
    switch "$output[1]"
        case files
            set candidates (__fish_complete_path "$value")
        case folders
            set candidates (__fish_complete_directories "$value" '')
    end
    string join -- \n "$flag"$candidates
end
complete --command reins --no-files --arguments '(__reins_complete)'
