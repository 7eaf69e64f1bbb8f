; Mid-screen repositioning in bands.
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        PUT $90,8
Bd      lda $90
        asl
        asl
        asl
        adc tick
        and #127
        ldx #0
        jsr Place
        sta WSYNC
        sta HMOVE
        ldy #21
Line    lda Sp,y
        sta WSYNC
        sta GRP0
        dey
        bpl Line
        dec $90
        bne Bd
        OVERSCAN
Sp      .byte 0,0,$18,$3C,$7E,$FF,$DB,$81
        ds 14,0
        LIBRARY
