; Reflected playfield: the only PF1 write lands between its two halves, so the left is a row late.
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
        DELAY 36
        ENDIF
        lda Noise,y
        sta PF1                 ; <- blame
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
