; Temporaries shared with the stack.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        jsr Sb
        lda tick
        sta $FC
        sta $FD
        lda $FC
        eor $FD
        sta $91
        jsr Sb
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
Sb      jsr S2
S2      rts
        LIBRARY
