        processor 6502
COUNT = 2
        seg.u variables
        org $80
list    ds COUNT * 2
spare   ds 1
        mac poke
        lda #{2}
.store  sta {1}
        endm
        seg code
        org $0000
        rorg $d000
        bit $1ff9
start   subroutine
        poke $09, 1
        repeat COUNT
        inx
        repend
        if COUNT > 1
        ldx #3
        else
        nop
        endif
.again  lda text,x
        sta list,x
        dex
        bpl .again
        jmp start
        include "part.inc"
text    .byte "some text", 0
        align 16
        incbin "part.inc"
        org $0ffc
        rorg $dffc
        .word start, start
        org $1000
        rorg $f000
other   bit $1ff8
        jmp other
        org $1ffc
        rorg $fffc
        .word other, other
