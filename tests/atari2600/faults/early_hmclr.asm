; The motion registers are cleared within 24 cycles of HMOVE, so the fine position is lost.
; expect: hmove-hazard
        include "game.inc"
        POWER_ON 76,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        IF !FAULT
        sta WSYNC
        ENDIF
        sta HMCLR               ; <- blame
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
