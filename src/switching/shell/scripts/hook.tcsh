# Sourced once to install the hook, and then as the `cudaenv` command: only `source` can change this
# shell and still be one command, which pipes and `&&` need.
if ($?_cudaenv_installing) then
    unset _cudaenv_installing
    # Through aliases, because inside "`...`" a variable's value would be read as code.
    set _cudaenv_options = (--script)
    if ($?prompt) set _cudaenv_options = ()
    alias _cudaenv_ask '$_cudaenv_program:q hook tcsh $_cudaenv_options'
    alias _cudaenv_tell '$_cudaenv_program:q hook tcsh $_cudaenv_options $_cudaenv_words:q'
    alias _cudaenv_hook 'if (-x $_cudaenv_program:q) eval "`_cudaenv_ask`"; if (! -x $_cudaenv_program:q && ! $?_cudaenv_lost) eval _cudaenv_say_lost'
    alias _cudaenv_say_lost 'set _cudaenv_lost; echo cudaenv: the program was moved or removed, so this shell keeps the toolkit that it has'
    unset _cudaenv_lost
    alias cudaenv 'source $_cudaenv_script:q - \!*'
    foreach _cudaenv_event (precmd cwdcmd)
        set _cudaenv_old = "`alias $_cudaenv_event`"
        if ($%_cudaenv_old == 0) then
            alias $_cudaenv_event _cudaenv_hook
        else if ($_cudaenv_old:q !~ *_cudaenv_hook*) then
            alias _cudaenv_user_$_cudaenv_event $_cudaenv_old:q
            alias $_cudaenv_event "_cudaenv_user_$_cudaenv_event; _cudaenv_hook"
        endif
    end
    unset _cudaenv_event _cudaenv_old
else
    # The alias adds a first argument: with none at all, `source` would leave the caller's in argv.
    shift
    if (! -x $_cudaenv_program:q) set _cudaenv_program = "`sh -c 'command -v cudaenv'`"
    # Each argument by its number, since $argv:q would drop the empty ones.
    set _cudaenv_words = () _cudaenv_status = 0
    while ($_cudaenv_status < $#argv)
        @ _cudaenv_status++
        set _cudaenv_words = ($_cudaenv_words:q '""$argv['$_cudaenv_status']:q')
    end
    eval '$_cudaenv_program:q --hooked' $_cudaenv_words:q
    set _cudaenv_status = $status _cudaenv_words = ()
    if ($_cudaenv_status == 0) set _cudaenv_words = ($argv:q)
    if (-x $_cudaenv_program:q) eval "`_cudaenv_tell`"
    exit $_cudaenv_status
endif
