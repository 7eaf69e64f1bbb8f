; Three copies with different graphics and colours.
        include "game.inc"
        POWER_ON 40,100
        PUT NUSIZ0,6
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        lda Noise,y
        sta GRP0
        PUT COLUP0,$44
        ldx #$C6
        DELAY 21
        lda MoreNoise,y
        sta GRP0
        stx COLUP0
        lda Ramp,y
        sta GRP0
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
