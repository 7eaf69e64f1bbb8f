; VDELP0: the GRP1 write that shows P0 lands inside P0.
; expect: late-write
        include "game.inc"
        POWER_ON 25,100
        PUT VDELP0,1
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
        sta GRP0
        lda #0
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
