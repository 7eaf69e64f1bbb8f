; Playfield logo with a colour every 9 pixels.
        include "game.inc"
        POWER_ON 60,100
        PUT PF1,$FF
        PUT PF2,$FF
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        lda Ramp,y
        ldx Noise,y
        DELAY 16
        REPEAT 4
        sta COLUPF
        stx COLUPF
        sty COLUPF
        REPEND
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
