; Two-line kernel with one WSYNC per pair.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #96
Line    sta WSYNC
        lda Ramp,y
        sta COLUBK
        DELAY 72
        lda Noise,y
        sta PF1
        DELAY 20
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
