; Reflected asymmetric playfield, PF2 at cycle 48.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        lda Noise,y
        sta PF1
        lda MoreNoise,y
        sta PF2
        DELAY 20
        ldx Ramp,y
        lda Noise,y
        bit $80
        sta PF2
        stx PF1
        dey
        bne Line
        OVERSCAN
        TABLES
        LIBRARY
