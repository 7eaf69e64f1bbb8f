; Timer is set after variable logic, not before it.
; expect: unstable-frame
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        IF FAULT
        lda tick
        and #15
        tax
Lg      inc $90
        inc $91
        dex
        bpl Lg                  ; <- blame
        PUT TIM64T,43
        ELSE
        PUT TIM64T,43
        ENDIF
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
