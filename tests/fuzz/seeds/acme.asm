        * = $0801
        !byte 11, 8, 0, 0, 158, 50, 48, 54, 49, 0, 0, 0
COUNT = 2
!macro poke .where, .value {
        lda #.value
        sta .where
}
!zone main
start   +poke $d020, 1
        !for turn, 1, COUNT { inx }
        !if COUNT > 1 {
        ldx #3
        } else {
        nop
        }
-       lda stored,x
        sta far,x
        dex
        bpl -
        jsr far
.again  jmp (vector)
        !source "part.inc"
stored  !pseudopc $c000 {
far     inc spare+1
        rts
}
vector  !word start
text    !text "more than eight bytes", 0
        !binary "part.inc", 4
        !align 15, 0
spare   !skip COUNT * 2
        !byte 0
