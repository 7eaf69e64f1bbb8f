; Waits for a RAM flag nothing sets.
; expect: hang
; frames: 140
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda tick
        cmp #100
        bne Skipped
        PUT $90,FAULT
Hg      lda $90                 ; <- blame
        bne Hg
Skipped PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
