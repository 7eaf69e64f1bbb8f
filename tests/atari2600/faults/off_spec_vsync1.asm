; VSYNC lasts one line in a 262-line frame.
; expect: off-spec-frame
        include "game.inc"
        POWER_ON 60,100
Frame   lda #2
        IF FAULT
        sta WSYNC
        sta WSYNC
        sta WSYNC
        sta VSYNC
        ELSE
        sta WSYNC
        sta VSYNC
        sta WSYNC
        sta WSYNC
        ENDIF
        lda #0
        sta WSYNC
        sta VSYNC               ; <- blame
        inc tick
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
