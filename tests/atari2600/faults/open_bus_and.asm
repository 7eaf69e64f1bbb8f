; And $0F in place of and #$0F.
; expect: open-bus-read
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda tick
        IF FAULT
        and $0F                 ; <- blame
        ELSE
        and #$0F
        ENDIF
        sta COLUPF
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
