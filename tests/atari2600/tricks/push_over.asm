; Variables stored with STA, then refreshed with PHA and read.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PUT $9E,4
        PUT $9F,4
        ldx #$9F
        txs
        lda tick
        pha
        pha
        ldx #$FF
        txs
        lda $9E
        sta COLUPF
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
