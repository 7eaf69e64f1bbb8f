; Next object is given its motion right after HMOVE.
; expect: hmove-hazard
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda #76
        ldx #1
        jsr Place
        lda #$90
        sta WSYNC
        sta HMOVE
        IF !FAULT
        DELAY 24
        ENDIF
        sta HMP1                ; <- blame
        AWAIT_PICTURE
        PUT GRP1,$FF
        jsr Kernel
        OVERSCAN
        LIBRARY
