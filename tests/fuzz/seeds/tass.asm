        * = $80
tally   .fill 2
        * = $0801
        .byte 11, 8, 0, 0, 158, 50, 48, 54, 49, 0, 0, 0
COUNT = 2
poke    .macro
        lda #\2
        sta \1
        .endm
put     .function value
        ldy #value
        .endf
pair    .struct
        .byte 1
        .word 5
        .ends
start   #poke $d020, 1
        put 3
        .rept COUNT
        inx
        .next
        .if COUNT > 1
        ldx #3
        .else
        nop
        .endif
-       lda stored,x
        sta far,x
        dex
        bpl -
        jsr work
_again  jmp (vector)
        .include "part.inc"
work    .proc
        inc tally
        jmp far
        .pend
stored  .logical $c000
far     inc spare+1
        rts
        .here
vector  .word start
both    .dstruct pair
text    .null "more than sixteen bytes"
        .binary "part.inc", 0, 4
spare   .fill COUNT * 2
        .byte 0
