; Left and right score colours by a mid-line COLUPF write.
        include "game.inc"
        POWER_ON 60,100
        PUT CTRLPF,0
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        PUT COLUPF,$44
        lda Noise,y
        sta PF1
        DELAY 27
        PUT COLUPF,$C6
        lda MoreNoise,y
        sta PF1
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
