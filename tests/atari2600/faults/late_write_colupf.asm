; COLUPF gradient lands in the left wall.
; expect: late-write
        include "game.inc"
        POWER_ON 60,100
        PUT PF0,$F0
        PUT PF1,$FF
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        IF FAULT
        DELAY 24
        ENDIF
        lda Ramp,y
        sta COLUPF              ; <- blame
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
