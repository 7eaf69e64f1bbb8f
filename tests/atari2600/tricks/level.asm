; A level load of three frames with the screen off, once.
; frames: 170
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda $92
        bne Skipped
        lda tick
        cmp #150
        bne Skipped
        inc $92
        ldy #12
Ld      ldx #250
Busy    inc $90
        dec $91
        nop
        nop
        nop
        dex
        bne Busy
        dey
        bne Ld
Skipped PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
