; GRP1 lands between two copies of a player.
; expect: late-write
        include "game.inc"
        POWER_ON 60,100
        PUT NUSIZ1,4
Frame   SYNC
        PUT TIM64T,43
        lda #5
        ldx #1
        jsr Place
        sta WSYNC
        sta HMOVE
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
        IF FAULT
        DELAY 30
        ENDIF
        sta GRP1                ; <- blame
        dey
        bne Line
        OVERSCAN
        align 256
Shape   .byte $81,$C3,$FF,$DB,$7E,$3C,$99,$18,0
        LIBRARY
