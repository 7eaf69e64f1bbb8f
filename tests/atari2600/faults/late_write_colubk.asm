; Background gradient written 5 cycles into the visible line.
; expect: late-write
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        IF FAULT
        DELAY 21
        ENDIF
        lda Ramp,y
        sta COLUBK              ; <- blame
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
