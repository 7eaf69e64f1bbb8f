; Reads back GRP0 to mirror it into GRP1.
; expect: open-bus-read
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        IF FAULT
        lda GRP0                ; <- blame
        ELSE
        lda $90
        ENDIF
        sta GRP1
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
