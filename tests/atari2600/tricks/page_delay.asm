; A fixed delay loop crosses a page, with its timing allowed for, far from any strobe.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        jsr Ps
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        org $F2FD
Ps      ldy #8
Lp      dey
        bpl Lp
        sta WSYNC
        DELAY 30
        sta RESP1
        rts
        LIBRARY
