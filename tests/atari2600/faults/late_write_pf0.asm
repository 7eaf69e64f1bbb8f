; PF0 lands after left PF0 was drawn.
; expect: late-write
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        lda MoreNoise,y
        sta PF1
        lda Ramp,y
        sta PF2
        IF FAULT
        DELAY 8
        ENDIF
        lda Noise,y
        sta PF0                 ; <- blame
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
