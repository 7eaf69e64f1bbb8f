; Lda CXM0P / bne without a mask.
; expect: open-bus-read
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda $30                 ; <- blame
        IF !FAULT
        and #$C0
        ENDIF
        beq Skipped
        inc $90
Skipped PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
