; A two-colour quad player by a mid-sprite COLUP0 write.
        include "game.inc"
        POWER_ON 60,100
        PUT NUSIZ0,7
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    tya
        sec
        sbc shipY
        cmp #8
        bcc Inside
        lda #8
Inside  tax
        lda Shape,x
        sta WSYNC
        sta GRP0
        PUT COLUP0,$1C
        DELAY 34
        lda Tint,x
        sta COLUP0
        dey
        bne Line
        OVERSCAN
        align 256
Shape   .byte $81,$C3,$FF,$DB,$7E,$3C,$99,$18,0
        LIBRARY
