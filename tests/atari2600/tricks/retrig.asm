; RESP retriggering.
        include "game.inc"
        POWER_ON 60,100
        PUT NUSIZ0,1
        PUT NUSIZ1,1
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        lda Noise,y
        sta GRP0
        sta GRP1
        DELAY 16
        REPEAT 4
        sta RESP0
        nop
        sta RESP1
        REPEND
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
