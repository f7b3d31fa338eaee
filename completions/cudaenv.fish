function _cudaenv_complete
    set -l program cudaenv
    set -q _cudaenv_program[1]; and set program $_cudaenv_program
    set -l words (commandline -opc)
    set -e words[1]
    set -l current (commandline -ct)
    command $program complete $words "$current" 2>/dev/null; or __fish_complete_path "$current"
end
complete -c cudaenv -e
complete -c cudaenv -f -a '(_cudaenv_complete)'
