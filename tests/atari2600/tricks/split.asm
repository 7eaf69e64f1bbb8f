; Mid-line background split with gradients on both sides.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        lda Ramp,y
        sta COLUBK
        DELAY 35
        lda Noise,y
        sta COLUBK
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
