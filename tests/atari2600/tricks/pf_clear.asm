; A score on the left only: PF1 cleared in mid-line.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        lda Noise,y
        sta PF1
        DELAY 30
        PUT PF1,0
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
