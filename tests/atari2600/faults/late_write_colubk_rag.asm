; Background write is late only on ship lines.
; expect: late-write
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        tya
        sec
        sbc shipY
        cmp #8
        bcs Off
        IF FAULT
        tax
        lda Ship,x
        sta GRP0
        ENDIF
Off     lda Ramp,y
        sta COLUBK              ; <- blame
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
