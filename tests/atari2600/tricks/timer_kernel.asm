; Timer-padded kernel of varying height with logic in it.
; frames: 83
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        PUT T1024T,15
        lda tick
        and #63
        ora #64
        tay
Line    sta WSYNC
        sty COLUBK
        dey
        bne Line
        ldx #50
Busy    inc $90
        dec $91
        nop
        nop
        nop
        dex
        bne Busy
KernelWait lda INTIM
        bne KernelWait
        LINES 4
        OVERSCAN
        LIBRARY
