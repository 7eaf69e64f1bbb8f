; Inline arguments after JSR, and a double return.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        jsr Pr
        .byte $02,$12
        jsr O1
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
Pr      pla
        sta $90
        pla
        sta $91
        ldy #1
        lda ($90),y
        sta $92
        lda $90
        clc
        adc #2
        tax
        lda $91
        adc #0
        pha
        txa
        pha
        rts
O1      jsr O2
        .byte 2
O2      pla
        pla
        rts
        LIBRARY
