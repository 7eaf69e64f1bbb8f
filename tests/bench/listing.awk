# Writes an acme source of `copies` overlays, each about the size of Elite: 8,700 instructions, 1,200 labels and 38,000 lines.
function pick(count) {
    seed = (seed * 1103 + 12345) % 1048573
    return int(seed / 7) % count
}

function say(text) {
    printf "        %-24s; what this instruction is for, at the length of a line of commentary\n", text
    printf "                                ; and more of that commentary\n\n\n"
}

function routine(name, copy, number, routines,    i, kind) {
    print name
    for (i = 0; i < 6; i++) {
        kind = pick(8)
        say(kind < 2 ? "lda v" pick(200) : kind < 4 ? "ldx #" pick(16) : kind < 6 ? "lda table" copy "_" pick(40) ",x" : "adc #" pick(256))
        say(pick(3) ? "sta v" pick(200) : "cmp v" pick(200))
        say(i % 2 ? "bne " name "_" int(i / 2) : number + 1 < routines ? "jsr r" copy "_" number + 1 + pick(routines - number - 1) : "inx")
        say(pick(2) ? "tay" : "stx v" pick(200))
        if (i % 2)
            print name "_" int(i / 2)
    }
    if (pick(4))
        say(number + 1 < routines ? "jmp r" copy "_" number + 1 : "rts")
    else
        say("rts")
}

BEGIN {
    seed = 1
    print "        * = 2"
    for (i = 0; i < 200; i++)
        print "v" i " * = * + 1"
    for (copy = 0; copy < copies; copy++) {
        print "        * = $1900, overlay"
        print "begin" copy
        for (i = 0; i < 40; i++)
            say("jsr r" copy "_" i * 8)
        say("jmp begin" copy)
        for (i = 0; i < 346; i++)
            routine("r" copy "_" i, copy, i, 346)
        for (i = 0; i < 40; i++)
            print "table" copy "_" i " !fill 64, " i
    }
}
