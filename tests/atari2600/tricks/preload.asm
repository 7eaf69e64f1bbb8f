; GRP0 written for the next line, after the player has passed.
; frames: 83
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        lda tick
        and #63
        sta shipX
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    sta WSYNC
        tya
        sec
        sbc shipY
        cmp #8
        bcc Inside
        lda #8
Inside  tax
        DELAY 40
        lda Shape,x
        sta GRP0
        dey
        bne Line
        OVERSCAN
        align 256
Shape   .byte $81,$C3,$FF,$DB,$7E,$3C,$99,$18,0
        LIBRARY
