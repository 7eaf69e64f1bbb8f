; Lda 2 in place of lda #2 before VBLANK.
; expect: open-bus-read
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        IF FAULT
        lda 2                   ; <- blame
        ELSE
        lda #2
        ENDIF
        sta WSYNC
        sta VBLANK
        LINES 29
        jmp Frame
        LIBRARY
