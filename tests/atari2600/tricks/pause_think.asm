; A board game blanks the screen to think for 20 frames, twice (Video Chess style).
; frames: 120
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        lda tick
        cmp #100
        bne Skipped
        PUT VBLANK,2
        ldy #70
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
        jmp Frame
Skipped OVERSCAN
        LIBRARY
