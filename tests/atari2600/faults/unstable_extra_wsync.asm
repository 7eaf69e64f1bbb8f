; A sound routine in counted overscan does a WSYNC on every 32nd frame.
; expect: unstable-frame
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        lda tick
        and #31
        cmp #31
        bne Skip
        IF FAULT
        sta WSYNC               ; <- blame
        ELSE
        nop
        ENDIF
Skip    OVERSCAN
        LIBRARY
