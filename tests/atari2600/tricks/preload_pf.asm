; PF0 and PF1 preloaded late in a repeated playfield.
        include "game.inc"
        POWER_ON 60,100
        PUT CTRLPF,0
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        lda Ramp,y
        sta PF2
        DELAY 44
        lda Noise,y
        sta PF0
        lda MoreNoise,y
        nop
        sta PF1
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
