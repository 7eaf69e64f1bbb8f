; Wait polls with a WSYNC in the loop and can miss zero.
; expect: hang
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        IF FAULT
        DELAY 40
        ENDIF
        PUT TIM64T,43
        PLACE_SHIP
        IF FAULT
Wait    sta WSYNC
        lda INTIM               ; <- blame
        bne Wait
        ELSE
Wait    lda INTIM
        bne Wait
        sta WSYNC
        ENDIF
        sta VBLANK
        jsr Kernel
        OVERSCAN
        LIBRARY
