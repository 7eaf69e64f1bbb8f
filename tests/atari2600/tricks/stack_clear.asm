; Zero-page buffer filled with PHA, then read as variables.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        ldx #$9F
        txs
        lda tick
        pha
        pha
        pha
        pha
        ldx #$FF
        txs
        lda $9E
        sta COLUPF
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
