; Dey/bpl coarse loop crosses a page.
; expect: page-cross
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        ldy #8
        jsr Ps
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        org $F2F0+13*FAULT
Ps      sta WSYNC
Lp      dey
        bpl Lp                  ; <- blame
        sta RESP0
        rts
        LIBRARY
