; Asymmetric playfield.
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
        sta PF0
        lda MoreNoise,y
        sta PF1
        lda Ramp,y
        sta PF2
        lda MoreNoise,y
        nop
        sta PF0
        lda Ramp,y
        DELAY 4
        sta PF1
        lda Noise,y
        nop
        sta PF2
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
