; Player colour lands in the middle of the player.
; expect: late-write
        include "game.inc"
        POWER_ON 20,100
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
        IF FAULT
        DELAY 22
        ENDIF
        lda Tint,x
        sta COLUP0              ; <- blame
        dey
        bne Line
        OVERSCAN
        align 256
Shape   .byte $81,$C3,$FF,$DB,$7E,$3C,$99,$18,0
        LIBRARY
