# Writes the manual page: its input, with a synopsis and the commands in place of the lines that ask for them.

function escaped(text) {
    gsub(/\\/, "\\(rs", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/`/, "\\(ga", text)
    return "\\&" text
}

# An indented row belongs to a table, which keeps its spaces.
function print_notes(text,    count, rows, i) {
    count = split(text, rows, "\n")
    print ".PP"
    for (i = 1; i <= count; i++)
        if (rows[i] ~ /^ /)
            print ".nf\n" escaped(rows[i]) "\n.fi"
        else if (rows[i] != "")
            print (rows[i - 1] == "" || rows[i - 1] ~ /^ / ? ".PP\n" : rows[i] ~ /^[A-Z]/ ? ".br\n" : "") escaped(rows[i])
}

function print_command(c,    o) {
    print ".SS flyback " name[c] " " escaped(operands[c])
    print escaped(summary[c]) "."
    for (o = 1; o <= options[c]; o++) {
        if (long[c, o] == "help")
            continue
        print ".TP\n\\fB" escaped((short[c, o] != "" ? "-" short[c, o] ", " : "") "--" long[c, o]) \
            (value[c, o] != "" ? " \\fI" escaped(value[c, o]) : "") "\\fR"
        print escaped(meaning[c, o])
    }
    if (notes[c] != "")
        print_notes(notes[c])
}

$0 == "@SYNOPSIS@" {
    for (c = 1; c <= commands; c++)
        print "\\fBflyback " name[c] "\\fR [\\fIOPTION\\fR...] \\fI" escaped(operands[c]) "\\fR"
    next
}

$0 == "@COMMANDS@" {
    for (c = 1; c <= commands; c++)
        print_command(c)
    next
}

{
    sub(/@VERSION@/, ENVIRON["VERSION"])
    print
}
