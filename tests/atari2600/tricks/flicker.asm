; Two objects share P0 on alternate frames.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda tick
        and #1
        tax
        lda Xs,x
        sta shipX
        lda Xs+2,x
        sta shipY
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
Xs      .byte 20,120,50,140
        LIBRARY
