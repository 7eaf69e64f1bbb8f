; One restart through the cold start, like a press of RESET.
; frames: 270
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda tick
        cmp #250
        bne Skipped
        jmp ($FFFC)
Skipped PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
