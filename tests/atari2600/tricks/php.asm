; PHP missile trick.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda #40
        ldx #2
        jsr Place
        lda #70
        ldx #3
        jsr Place
        lda #90
        ldx #4
        jsr Place
        sta WSYNC
        sta HMOVE
        AWAIT_PICTURE
        ldy #192
Line    ldx #ENABL
        txs
        sta WSYNC
        cpy shipY
        php
        cpy tick
        php
        cpy shipX
        php
        dey
        bne Line
        ldx #$FF
        txs
        OVERSCAN
        LIBRARY
