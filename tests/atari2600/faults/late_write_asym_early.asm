; Asymmetric playfield: right PF2 lands while left PF2 is being drawn.
; expect: late-write
        include "game.inc"
        POWER_ON 60,100
        PUT CTRLPF,0
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        lda Noise,y
        sta PF2
        DELAY 40-10*FAULT
        lda MoreNoise,y
        sta PF2                 ; <- blame
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
