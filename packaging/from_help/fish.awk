# Writes the completion for fish.

function quoted(text) {
    gsub(/['\\]/, "\\\\&", text)
    return "'" text "'"
}

function values(c, o) {
    return kind[c, o] == "flag" ? "" : kind[c, o] == "file" ? " -r" : \
        " -x -a " quoted(kind[c, o] == "folder" ? "(__fish_complete_directories)" : choices[c, o])
}

BEGIN {
    first = "complete -c flyback -n '__fish_is_nth_token 1' -f"
    print first " -l help -l version"
    for (c = 1; c <= commands; c++) {
        print first " -a " name[c] " -d " quoted(summary[c])
        within = "complete -c flyback -n 'contains -- " name[c] " (commandline -opc)[2]"
        if (operands[c] ~ /^MACHINE/)
            print within "; and __fish_is_nth_token 2' -f -a '" machines "'"
        for (o = 1; o <= options[c]; o++)
            print within "' -l " long[c, o] \
                (short[c, o] != "" ? " -s " short[c, o] : "") values(c, o) " -d " quoted(meaning[c, o])
    }
}
