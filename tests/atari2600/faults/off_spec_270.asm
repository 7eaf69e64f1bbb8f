; 270 lines.
; expect: off-spec-frame
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC                    ; <- blame
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        IF FAULT
        LINES 8
        ENDIF
        OVERSCAN
        LIBRARY
