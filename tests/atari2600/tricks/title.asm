; Title to game with one odd frame.
; frames: 140
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        lda $90
        bne Gm
        LINES 192
        lda tick
        cmp #120
        bne Done
        inc $90
        ldx #200
Busy    inc $90
        dec $91
        nop
        nop
        nop
        dex
        bne Busy
        jmp Done
Gm      jsr Kernel
Done    OVERSCAN
        LIBRARY
