; INTIM read as a random source after expiry.
        include "game.inc"
        POWER_ON 60,100
        lda INTIM
        sta $90
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        lda INTIM
        eor $90
        sta $90
        beq Z
Z       lda INTIM
        bne Z2
        inc $91
Z2      OVERSCAN
        LIBRARY
