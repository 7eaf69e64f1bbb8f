; The wait loop sets the timer again each turn.
; expect: hang
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PLACE_SHIP
Ar      PUT TIM64T,41
Wait    lda INTIM               ; <- blame
        IF FAULT
        bne Ar
        ELSE
        bne Wait
        ENDIF
        sta WSYNC
        sta VBLANK
        jsr Kernel
        OVERSCAN
        LIBRARY
