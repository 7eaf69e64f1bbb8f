; Ldx 5 as a loop count.
; expect: open-bus-read
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        IF FAULT
        ldx 5                   ; <- blame
        ELSE
        ldx #5
        ENDIF
Cl      inc $90,x
        dex
        bpl Cl
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
