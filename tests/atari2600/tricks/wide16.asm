; A quad player given 16 columns by rewriting GRP0 half way.
        include "game.inc"
        POWER_ON 60,100
        PUT NUSIZ0,7
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        lda Noise,y
        sta GRP0
        DELAY 35
        lda MoreNoise,y
        sta GRP0
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
