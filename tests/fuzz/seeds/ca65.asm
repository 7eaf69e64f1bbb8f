        .zeropage
count:  .res 2
        .code
        .byte 1, 8, 11, 8, 0, 0, 158, 50, 48, 54, 49, 0, 0, 0
COUNT = 2
.macro poke where, value
        lda #value
        sta where
.endmacro
start:  poke $d020, 1
        .repeat COUNT
        inx
        .endrep
@again: jsr work
        jmp (vector)
        .include "part.inc"
.proc work
        inc count
        jmp far
.endproc
vector: .word start
text:   .asciiz "some text"
        .incbin "part.inc", 0, 4
        .segment "HIGH"
far:    inc spare+1
        rts
        .bss
spare:  .res COUNT * 2
