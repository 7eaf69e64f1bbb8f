; Game over restarts with BRK from overscan.
; frames: 240
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        lda tick
        cmp #220
        bne Skipped
        brk
Skipped OVERSCAN
        LIBRARY
