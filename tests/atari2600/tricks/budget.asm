; Background work until the timer is nearly out.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
Wk      lda INTIM
        cmp #4
        bcc Wait
        ldx #4
Busy    inc $90
        dec $91
        nop
        nop
        nop
        dex
        bne Busy
        jmp Wk
Wait    lda INTIM
        bne Wait
        sta WSYNC
        sta VBLANK
        jsr Kernel
        OVERSCAN
        LIBRARY
