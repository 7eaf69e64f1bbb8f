; Inc WSYNC and lsr strobes as delays.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        asl CXCLR
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        sty COLUBK
        inc $2D
        dec $2E
        lda $2F
        lda #0
        dey
        bne Line
        OVERSCAN
        LIBRARY
