; GRP0 is written in the visible line; once the ship has flown far enough left, its left part is a row late.
; expect: late-write
        include "game.inc"
        POWER_ON 30,100
Frame   SYNC
        PUT TIM64T,43
        lda shipX
        cmp #5
        bcc Parked
        dec shipX
Parked  PLACE_SHIP
        AWAIT_PICTURE
        ldy #192
Line    tya
        sec
        sbc shipY
        cmp #HEIGHT
        bcc Inside
        lda #HEIGHT
Inside  tax
        IF FAULT
        sta WSYNC
        ELSE
        lda Shape,x
        sta WSYNC
        sta GRP0
        ENDIF
        lda Sky,y
        sta COLUBK
        lda Wall,y
        sta PF0
        lda Tint,x
        sta COLUP0
        IF FAULT
        lda Shape,x
        sta GRP0                ; <- blame
        ENDIF
        dey
        bne Line
        OVERSCAN
        align 256
Shape   .byte $81,$C3,$FF,$DB,$7E,$3C,$18,$18,$00
Sky     ds 193,$82
        align 256
Wall    ds 193,$10
        LIBRARY
