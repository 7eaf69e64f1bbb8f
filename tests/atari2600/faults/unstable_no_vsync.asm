; VSYNC is written with 1, not 2.
; expect: unstable-frame
        include "game.inc"
        POWER_ON 60,100
Frame   lda #2-FAULT
        sta WSYNC
        sta VSYNC               ; <- blame
        sta WSYNC
        sta WSYNC
        lda #0
        sta WSYNC
        sta VSYNC
        inc tick
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
