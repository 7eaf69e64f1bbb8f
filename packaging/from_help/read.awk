# Reads the help of the executable $FLYBACK, for one of the writers beside this file.
#
# Command c of `commands` has name[c], operands[c], summary[c], notes[c] and options[c] options. Its option o has
# long[c, o], short[c, o], value[c, o] and meaning[c, o]; and kind[c, o], which is "flag", "file", "folder", "other",
# or "choice" among choices[c, o]. A first operand MACHINE is one of `machines`.

function help_of(words) {
    return "LC_ALL=C \"$FLYBACK\" " words " --help"
}

function give_up(reason) {
    print "flyback's help cannot be read: " reason >"/dev/stderr"
    exit 1
}

# Cuts a row of a table at its first wide gap, into `left` and `right`.
function cut(row) {
    sub(/^ +/, "", row)
    if (!match(row, /  +/))
        give_up("no description in \"" row "\"")
    left = substr(row, 1, RSTART - 1)
    right = substr(row, RSTART + RLENGTH)
}

# From a list such as "c64: pal or ntsc; bbc: b (default: ...)".
function words_in(list,    count, words, seen, i, result) {
    sub(/\(default.*/, "", list)
    count = split(list, words, /[ ,;()]+/)
    for (i = 1; i <= count; i++)
        if (words[i] !~ /^(or|.*:|)$/ && !seen[words[i]]++)
            result = result " " words[i]
    return substr(result, 2)
}

function read_option(c, row,    o, parts) {
    o = ++options[c]
    cut(row)
    meaning[c, o] = right
    if (left ~ /^-., /) {
        short[c, o] = substr(left, 2, 1)
        left = substr(left, 5)
    }
    split(left, parts, "=")
    long[c, o] = substr(parts[1], 3)
    value[c, o] = parts[2]
    choices[c, o] = parts[2] == "ID" ? ENVIRON["FINDING_IDS"] : parts[2] ~ /^(NAME|TYPE)/ ? words_in(right) : ""
    kind[c, o] = parts[2] == "" ? "flag" : parts[2] == "DIR" ? "folder" : parts[2] ~ /^(FILE|SCRIPT)/ ? "file" : \
        choices[c, o] != "" ? "choice" : "other"
    if (long[c, o] == "machine")
        machines = choices[c, o]
}

function read_command(c,    source, row, part) {
    source = help_of(name[c])
    while ((source | getline row) > 0) {
        if (part == "notes")
            notes[c] = notes[c] row "\n"
        else if (row == "Application Options:")
            part = "options"
        else if (part == "options" && row == "")
            part = "notes"
        else if (part == "options")
            read_option(c, row)
        else if (sub(/^  flyback [a-z]+ \[OPTION[^]]*\] */, "", row))
            operands[c] = row
        else if (summary[c] == "" && row != "" && row != "Usage:")
            summary[c] = row
    }
    if (close(source) != 0 || summary[c] == "")
        give_up("\"" name[c] " --help\" has failed")
    read_option(c, "-h, --help  Show these options")
}

BEGIN {
    usage = help_of("")
    while ((usage | getline) > 0)
        if (/^  flyback [a-z]/)
            name[++commands] = $2
    if (commands == 0)
        give_up("it names no command")
    for (c = 1; c <= commands; c++)
        read_command(c)
}
