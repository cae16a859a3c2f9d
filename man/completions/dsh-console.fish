# Completion for fish. The program supplies the words, each followed by a tab and a description.
function __dsh_console_complete
    set -l words (commandline -opc)
    set -l partial (commandline -ct)
    $words[1] complete -- $words[2..-1] "$partial" 2>/dev/null
end
complete -c dsh-console -f -a '(__dsh_console_complete)'
complete -c dsh-console -n 'string match -qr -- "^--(cwd|home|folder)\$" (commandline -opc)[-1]' -F
