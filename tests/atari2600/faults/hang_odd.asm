; A kernel counts down by two from an odd number.
; expect: hang
; frames: 80
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
        IF FAULT
        lda tick
        cmp #50
        bne Line
        dey
        ENDIF
Line    sta WSYNC
        sty COLUBK
        sta WSYNC
        dey
        dey
        bne Line                ; <- blame
        OVERSCAN
        LIBRARY
