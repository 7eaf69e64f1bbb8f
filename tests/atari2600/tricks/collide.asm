; Collision reads in many styles.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        bit $02
        bvc C1
        inc $90
C1      lda $37
        bpl C2
        inc $90
C2      lda $00
        and #$C0
        sta $91
        lda $01
        asl
        rol $92
        lda $02
        ora $03
        bmi C3
C3      ldx #7
C4      lda $00,x
        sta $A0,x
        dex
        bpl C4
        bit $A2
        bpl C5
        nop
C5      lda $0C
        cmp #$80
        ror $93
        lda $04
        rol
        rol
        rol
        and #3
        tax
        lda Tint,x
        sta COLUP1
        lda $0C
        eor $94
        and $94
        bpl C6
        nop
C6      lda $0C
        sta $94
        sta CXCLR
        PLACE_SHIP
        AWAIT_PICTURE
        jsr Kernel
        OVERSCAN
        LIBRARY
