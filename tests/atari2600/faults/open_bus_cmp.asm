; Cmp HEIGHT in place of cmp #HEIGHT.
; expect: open-bus-read
        include "game.inc"
        POWER_ON 60,100
Frame   SYNC
        PUT TIM64T,43
        PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    tya
        sec
        sbc shipY
        IF FAULT
        cmp HEIGHT              ; <- blame
        ELSE
        cmp #HEIGHT
        ENDIF
        bcc Inside
        lda #8
Inside  tax
        lda Shape,x
        sta WSYNC
        sta GRP0
        dey
        bne Line
        OVERSCAN
        align 256
Shape   .byte $81,$C3,$FF,$DB,$7E,$3C,$99,$18,0
        LIBRARY
