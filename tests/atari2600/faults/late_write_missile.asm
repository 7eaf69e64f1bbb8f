; ENAM0 lands inside a moving wide missile.
; expect: late-write
        include "game.inc"
        POWER_ON 60,100
        PUT NUSIZ0,$30
Frame   SYNC
        PUT TIM64T,43
        lda tick
        and #63
        ldx #2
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
        lda En,x
        sta WSYNC
        IF FAULT
        DELAY 34
        ENDIF
        sta ENAM0               ; <- blame
        dey
        bne Line
        OVERSCAN
En      .byte 2,2,2,2,2,2,2,2,0
        LIBRARY
