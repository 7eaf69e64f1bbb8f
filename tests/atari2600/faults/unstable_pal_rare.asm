; PAL: a long score routine in counted overscan every 128 frames.
; expect: unstable-frame
; frames: 140
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        LINES 50
        lda tick
        and #127
        cmp #127
        bne Skip
        IF FAULT
        jsr Sc                  ; <- blame
        ELSE
        nop
        ENDIF
Skip    OVERSCAN
Sc      ldx #8
Busy    inc $90
        dec $91
        nop
        nop
        nop
        dex
        bne Busy
        rts
        LIBRARY
