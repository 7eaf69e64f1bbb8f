; Reflected playfield: PF1 lands in the middle of left PF1.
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
        DELAY 26
        ENDIF
        lda Noise,y
        sta PF1                 ; <- blame
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
