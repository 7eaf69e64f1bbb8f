; Lda 0 in place of lda #0.
; expect: open-bus-read
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        IF FAULT
        lda 0                   ; <- blame
        ELSE
        lda #0
        ENDIF
        sta PF1
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
