; Collisions gathered with shifts and masked later.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda $32
        lsr
        lsr
        lsr
        lsr
        lsr
        lsr
        sta $90
        lda $33
        sta $91
        ldx $90
        lda Tint,x
        sta COLUP1
        lda $91
        and #$40
        beq Skipped
        inc $92
Skipped lda $3C
        asl
        lda #0
        adc #0
        sta PF2
        lda $37
        cmp #$80
        bcs S2
S2      lda $37
        clc
        adc #$80
        bcs S3
        nop
S3      PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
