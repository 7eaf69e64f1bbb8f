# Writes the completion for zsh.

function quoted(text) {
    gsub(/'/, "'\"'\"'", text)
    return "'" text "'"
}

function escaped(text) {
    gsub(/\[|\]|:/, "\\\\&", text)
    return text
}

function print_option(c, o, spelling,    action) {
    action = kind[c, o] == "folder" ? "_files -/" : kind[c, o] == "file" ? "_files" : \
        kind[c, o] == "choice" ? "(" choices[c, o] ")" : " "
    print "        " quoted((meaning[c, o] ~ /repeatable/ ? "*" : "") spelling "[" escaped(meaning[c, o]) "]" \
        (kind[c, o] == "flag" ? "" : ":" value[c, o] ":" action)) " \\"
}

BEGIN {
    print "#compdef flyback\n"
    print "if ((CURRENT == 2)); then"
    print "    local -a choices=(--help --version"
    for (c = 1; c <= commands; c++)
        print "        " quoted(name[c] ":" summary[c])
    print "    )"
    print "    _describe command choices"
    print "    return"
    print "fi\n"
    print "shift words"
    print "((CURRENT--))"
    print "case $words[1] in"
    for (c = 1; c <= commands; c++) {
        print name[c] ")\n    _arguments \\"
        for (o = 1; o <= options[c]; o++) {
            print_option(c, o, "--" long[c, o] (kind[c, o] == "flag" ? "" : "="))
            if (short[c, o] != "")
                print_option(c, o, "-" short[c, o])
        }
        if (operands[c] ~ /^MACHINE/)
            print "        '1:machine:(" machines ")' \\"
        print "        '*:file:_files' ;;"
    }
    print "esac"
}
