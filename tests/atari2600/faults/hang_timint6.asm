; Waits on the wrong TIMINT bit.
; expect: hang
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,42
        PLACE_SHIP
Wait    bit TIMINT              ; <- blame
        IF FAULT
        bvc Wait
        ELSE
        bpl Wait
        ENDIF
        sta WSYNC
        lda #0
        sta VBLANK
        jsr Kernel
        OVERSCAN
        LIBRARY
