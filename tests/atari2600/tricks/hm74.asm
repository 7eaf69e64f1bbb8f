; Cycle-74 HMOVE with HMCLR in time.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        PUT GRP0,$FF
        ldy #96
Line    sta WSYNC
        PUT HMP0,$90
        DELAY 66
        sta HMOVE
        DELAY 26
        sta HMCLR
        dey
        bne Line
        OVERSCAN
        LIBRARY
