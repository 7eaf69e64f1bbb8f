; Level loads every 128 frames: a new screen each time, blanked and resynchronised.
; frames: 147
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        lda tick
        and #127
        bne Skipped
        PUT VBLANK,2
        ldy #8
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
        inc $92
        lda $92
        asl
        asl
        asl
        asl
        ora #4
        sta COLUBK
        sta PF1
        jmp Frame
Skipped OVERSCAN
        LIBRARY
