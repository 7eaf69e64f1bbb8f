; A band of playfield with a player over it, whose pattern is written a line ahead under vertical delay.
        include "game.inc"
        POWER_ON 20,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        PUT VDELP0,1
        inc $F0
        lda $F0
        sta COLUBK
        AWAIT_PICTURE
        PUT COLUPF,$C8
        lda #$46
        sta COLUP0              ; <- tints
        lda #$FF
        sta GRP0                ; <- delayed
        sta GRP1
        lda #0
        sta GRP0
        ldy #80
Above   sta WSYNC
        dey
        bne Above
        lda #$FF
        sta PF1
        sta PF2                 ; <- draws <- marks
        ldy #112
Below   sta WSYNC
        dey
        bne Below
        sty PF1
        sty PF2
        OVERSCAN
        LIBRARY
