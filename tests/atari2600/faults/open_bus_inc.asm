; Inc COLUBK as though it could be read.
; expect: open-bus-read
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        IF FAULT
        inc COLUBK              ; <- blame
        ELSE
        inc $90
        ENDIF
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
