; A side panel: the gradient starts at x=32 and is reset to black in the blank.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
        ldx #0
Line    sta WSYNC
        stx COLUBK
        DELAY 23
        lda Ramp,y
        sta COLUBK
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
