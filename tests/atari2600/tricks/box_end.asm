; PF2 is cleared in the middle of its left half, to end a box there.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        PUT PF2,$FF
        DELAY 33
        PUT PF2,0
        dey
        bne Line
        OVERSCAN
        LIBRARY
