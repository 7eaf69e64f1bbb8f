; 262 and 263 lines on alternate frames, with VSYNC at a fixed cycle: not interlace.
; expect: unstable-frame
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        lda tick
        and #1
        cmp #1
        bne Skip
        IF FAULT
        sta WSYNC               ; <- blame
        ENDIF
Skip    OVERSCAN
        LIBRARY
