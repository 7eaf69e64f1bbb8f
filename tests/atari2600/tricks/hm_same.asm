; HMP0 rewritten right after HMOVE with the same value; HMCLR when all are zero.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda #76
        ldx #0
        jsr Place
        DELAY 2
        sta WSYNC
        sta HMOVE
        DELAY 24
        sta HMCLR
        sta WSYNC
        sta HMOVE
        sta HMCLR
        PUT HMP1,$20
        sta WSYNC
        sta HMOVE
        sta HMP1
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
