; The colour of a player that is never drawn comes through a pointer that was never set.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        ldy #0
        lda ($90),y
        sta COLUP1
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
