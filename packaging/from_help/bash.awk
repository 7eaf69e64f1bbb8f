# Writes the completion for bash.

function print_command(c,    o, flags, pattern) {
    for (o = 1; o <= options[c]; o++) {
        flags = flags " --" long[c, o]
        pattern = name[c] ":--" long[c, o] (short[c, o] != "" ? "|" name[c] ":-" short[c, o] : "")
        if (kind[c, o] == "folder")
            print "    " pattern ") _filedir -d ;;"
        else if (kind[c, o] == "file")
            print "    " pattern ") _filedir ;;"
        else if (kind[c, o] != "flag")
            print "    " pattern ") _flyback_offer '" choices[c, o] "' ;;"
    }
    if (operands[c] ~ /^MACHINE/)
        print "    " name[c] ":" name[c] ") _flyback_offer '" machines flags "' ;;"
    print "    " name[c] ":*) if [[ $cur == -* ]]; then _flyback_offer '" substr(flags, 2) "'; else _filedir; fi ;;"
}

BEGIN {
    print "_flyback_offer() {"
    print "    mapfile -t COMPREPLY < <(compgen -W \"$1\" -- \"$cur\")"
    print "}\n"
    print "_flyback() {"
    print "    local cur prev words cword split"
    print "    _init_completion -s || return"
    print "    case ${words[1]}:$prev in"
    for (c = 1; c <= commands; c++) {
        print_command(c)
        names = names name[c] " "
    }
    print "    *) ((cword > 1)) || _flyback_offer '" names "--help --version' ;;"
    print "    esac"
    print "}\n"
    print "complete -F _flyback flyback"
}
