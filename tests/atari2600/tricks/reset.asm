; Game over restarts through the cold start.
; frames: 170
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda tick
        cmp #150
        bne Skipped
        jmp ($FFFC)
Skipped PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
