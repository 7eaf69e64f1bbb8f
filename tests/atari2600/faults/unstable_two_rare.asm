; A 263-line frame each 256 frames (counter wrap).
; expect: unstable-frame
; frames: 140
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        lda tick
        cmp #100
        bne Skipped
        IF FAULT
        sta WSYNC               ; <- blame
        ENDIF
Skipped OVERSCAN
        LIBRARY
