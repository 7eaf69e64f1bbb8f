; Slanted missile: HMCLR too soon after HMOVE in the kernel.
; expect: hmove-hazard
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda #140
        ldx #2
        jsr Place
        sta WSYNC
        sta HMOVE
        AWAIT_PICTURE
        PUT ENAM0,2
        ldy #192
Line    PUT HMM0,$10
        sta WSYNC
        sta HMOVE
        DELAY 24-14*FAULT
        sta HMCLR               ; <- blame
        dey
        bne Line
        OVERSCAN
        LIBRARY
