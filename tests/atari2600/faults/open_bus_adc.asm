; Adc 8 in place of adc #8 moves the ship.
; expect: open-bus-read
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda tick
        and #63
        clc
        IF FAULT
        adc 8                   ; <- blame
        ELSE
        adc #8
        ENDIF
        sta shipY
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
