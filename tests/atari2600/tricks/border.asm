; Side borders by background writes at the edges.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
        ldx #0
Line    sta WSYNC
        DELAY 19
        lda Ramp,y
        sta COLUBK
        DELAY 38
        stx COLUBK
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
